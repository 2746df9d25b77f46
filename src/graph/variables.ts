/** A table's columns as the variables of a graph. Whatever is left out is named. */
import { type DesignData, loadTable, loadWithoutResponse } from '../data/dataset';
import { fileError } from '../data/file-error';
import { assignRoles } from '../data/roles/assign';
import { isCalledY } from '../data/roles/response-like';
import { isPredictor } from '../data/roles/role';
import { readEdges } from '../data/side-files/edges';
import { countOf, formatCount, formatNumber, listOf, quoted } from '../model/core/format';
import type { Monitor } from '../model/core/monitor';
import type { Notice } from '../model/core/notice';
import { mention } from '../model/core/remedy';
import type { DataSource } from '../model/data/data-options';
import { type Edges, MOST_VARIABLES } from '../model/graph/graph';
import { momentsOf } from '../numerics/moments';
import { type Correlations, correlationsAmong } from './blocks';
import { correlationsOf } from './correlations';

const FEWEST_ROWS = 3;
const SUGGESTED_TOP = 200;
/** Columns whose correlation is this near to ±1 are one variable, as it was rounded or in other units. */
const SAME = 1e-9;

export interface GraphVariables {
  names: string[];
  correlations: Correlations;
  effectiveN: number;
  design: DesignData;
  notices: Notice[];
}

interface Variable {
  name: string;
  values: Float64Array;
  sd: number;
}

function noticeOf(code: string, names: string[], say: (list: string) => string): Notice[] {
  return names.length > 0 ? [{ code, message: say(listOf(names.map(quoted))) }] : [];
}

/**
 * A column called y is a variable like any other. A factor of three or more levels is none: its
 * indicators would be linked to each other merely because they exclude each other.
 */
async function loadColumns(
  source: DataSource,
  monitor: Monitor,
): Promise<{ design: DesignData; factors: string[] }> {
  const table = await loadTable(source, monitor);
  const calledY = table.columns.filter(
    ({ name, missing }) => isCalledY(name) && missing < table.rows,
  );
  const include = [...(source.include ?? []), ...calledY.map(({ name }) => name)];
  const { assignments } = assignRoles(table, null, { ...source, include });
  const factors = table.columns
    .filter(({ levels = [] }, j) => isPredictor(assignments[j]) && levels.length > 2)
    .map(({ name }) => name);
  const exclude = [...(source.exclude ?? []), ...factors];
  return { design: await loadWithoutResponse({ ...source, include, exclude }, monitor), factors };
}

function requireSize({ table: { file }, data: { n } }: DesignData, p: number): void {
  if (p > MOST_VARIABLES) {
    const message = `a graph can have ${formatCount(MOST_VARIABLES)} variables, and there are ${formatCount(p)}.`;
    const label = `Keep the ${SUGGESTED_TOP} most variable columns`;
    const remedies = [{ option: 'top', value: SUGGESTED_TOP, label }];
    throw fileError(file, 'too-many-variables', message, undefined, remedies);
  }
  if (n < FEWEST_ROWS) {
    const message = `a graph needs ${FEWEST_ROWS} rows, and there ${n === 1 ? 'is' : 'are'} ${n}. If the variables are in rows, use ${mention('transpose')}.`;
    throw fileError(file, 'too-few-rows', message);
  }
  if (p < 2) {
    const message = `a graph needs two columns of numbers that vary and differ, and there is ${p === 1 ? 'one' : 'none'}. Check ${mention('exclude')} and ${mention('delimiter')}.`;
    throw fileError(file, 'too-few-variables', message);
  }
}

/** In the table's order. */
function mostVariable(variables: Variable[], top = Infinity): Variable[] {
  const kept = new Set(variables.toSorted((a, b) => b.sd - a.sd).slice(0, top));
  return variables.filter((variable) => kept.has(variable));
}

/** Keeps the first of each set of copies, whose edges would otherwise be split among them. */
function withoutCopies(
  names: string[],
  whole: Correlations,
): { names: string[]; correlations: Correlations; notices: Notice[] } {
  const { p, entries } = whole;
  const kept: number[] = [];
  const copies: string[] = [];
  names.forEach((name, j) => {
    const original = kept.find((k) => Math.abs(entries[j * p + k]) > 1 - SAME);
    if (original === undefined) {
      kept.push(j);
    } else {
      copies.push(`${quoted(name)} (of ${quoted(names[original])})`);
    }
  });
  if (copies.length === 0) {
    return { names, correlations: whole, notices: [] };
  }
  const message = `Left out as copies, up to sign and units: ${listOf(copies)}.`;
  return {
    names: kept.map((j) => names[j]),
    correlations: correlationsAmong(whole, kept),
    notices: [{ code: 'duplicate-columns', message }],
  };
}

function hasTwoValues({ values }: Variable): boolean {
  const second = values.find((value) => value !== values[0]);
  return values.every((value) => value === values[0] || value === second);
}

/** Kish's: as many rows of equal weight would give as precise a mean. */
function effectiveSize(weights: Float64Array): number {
  const largest = weights.reduce((most, weight) => Math.max(most, weight));
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value);
  const shares = weights.map((weight) => weight / largest);
  return sum(shares) ** 2 / sum(shares.map((share) => share * share));
}

export async function loadVariables(
  source: DataSource,
  top: number | undefined,
  monitor: Monitor,
): Promise<GraphVariables> {
  const { design, factors } = await loadColumns(source, monitor);
  const { n, x, weights } = design.data;
  const all = design.data.names.map((name, j): Variable => {
    monitor();
    const values = x.subarray(j * n, (j + 1) * n);
    return { name, values, sd: momentsOf(values, weights).sd };
  });
  const varying = all.filter(({ sd }) => sd > 0);
  const kept = mostVariable(varying, top);
  requireSize(design, kept.length);

  const namesOf = (variables: Variable[]): string[] => variables.map(({ name }) => name);
  const columns = kept.map(({ values }) => values);
  const distinct = withoutCopies(namesOf(kept), correlationsOf(columns, weights, monitor));
  requireSize(design, distinct.names.length);

  const effectiveN = weights ? effectiveSize(weights) : n;
  const notices = [
    ...design.notices,
    ...noticeOf(
      'factors-left-out',
      factors,
      (list) => `Left out, since a factor of three or more levels has no correlation: ${list}.`,
    ),
    ...noticeOf(
      'constant-columns',
      namesOf(all.filter(({ sd }) => !(sd > 0))),
      (list) => `Left out as constant: ${list}.`,
    ),
    ...distinct.notices,
    ...noticeOf(
      'binary-columns',
      namesOf(kept.filter(hasTwoValues)),
      (list) =>
        `With only two values, and so far from Gaussian: ${list}. Edges there are of linear association alone.`,
    ),
  ];
  if (kept.length < varying.length) {
    const message = `Only the ${formatCount(kept.length)} most variable of ${countOf(varying.length, 'column')} are used, and the others are not conditioned on.`;
    notices.push({ code: 'most-variable', message });
  }
  if (weights) {
    const message = `The correlations are weighted. In choosing λ, the ${countOf(n, 'row')} count as ${formatNumber(effectiveN, 4)} of equal weight.`;
    notices.push({ code: 'effective-size', message });
  }
  return { ...distinct, effectiveN, design, notices };
}

/** Among the variables of the graph. The file may also name columns that were left out. */
export async function loadTrueEdges(
  file: string,
  { names, design }: GraphVariables,
): Promise<{ edges: Edges; notices: Notice[] }> {
  const { pairs, notices } = await readEdges(file, design);
  const positions = new Map(names.map((name, j) => [name, j]));
  const kept = pairs
    .map((pair) => pair.flatMap((name) => positions.get(name) ?? []).sort((a, b) => a - b))
    .filter(({ length }) => length === 2);
  if (kept.length < pairs.length) {
    const message = `Not counted: ${countOf(pairs.length - kept.length, 'true edge')} of columns that are not in the graph.`;
    notices.push({ code: 'true-edges-left-out', message });
  }
  const [a, b] = [0, 1].map((end) => Int32Array.from(kept, (pair) => pair[end]));
  return { edges: { a, b }, notices };
}
