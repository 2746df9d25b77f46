/** A file of another tool's coefficients: one fit or a path, across or down, by name or position. */
import type { ForeignFit } from '../../checks/kkt/rounding';
import type { Dataset } from '../dataset';
import { type CodedFits, FitVariables } from './fit-coding';
import { type LabelledTable, readLabelled } from './labelled';
import { isInterceptName } from '../names';
import { InputError, type Place } from '../../model/core/errors';
import { countOf } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { lineName } from '../../model/data/file-kinds';

export interface FitFile extends CodedFits {
  /** The λ of each fit, where the file itself gives them. */
  lambdas?: number[];
}

/** The loss of larger coefficients could overflow. */
const LARGEST = 1e70;

/** The table read one way: each fit is a vector of `length` entries. */
interface Layout {
  length: number;
  labels: string[] | null;
  count: number;
  fitLabels: string[] | null;
  fit(k: number): Float64Array;
  place(entry: number): Place;
}

/** What an entry of a fit is. A number is the column whose coefficient it is. */
type Role = number | 'intercept' | 'lambda' | 'header';

function layoutsOf(table: LabelledTable): Layout[] {
  const { rows, columns, rowLabels, columnLabels } = table;
  return [
    {
      length: rows,
      labels: rowLabels,
      count: columns,
      fitLabels: columnLabels,
      fit: (k) => table.column(k),
      place: (entry) => ({ ...table.place(entry, 0), column: 1 }),
    },
    {
      length: columns,
      labels: columnLabels,
      count: rows,
      fitLabels: rowLabels,
      fit: (k) => table.row(k),
      place: (entry) => ({ ...table.place(0, entry), line: 1 }),
    },
  ];
}

function roleOf(label: string, variables: FitVariables): Role | undefined {
  const other = /^(lambda|alpha|λ)$/i.test(label) ? 'lambda' : undefined;
  return variables.find(label) ?? (isInterceptName(label) ? 'intercept' : other);
}

/** V1, V2, … or 0, 1, …: labels that a tool made up because it had no names. */
function areCounters(labels: string[]): boolean {
  const counted = labels.filter((label) => !isInterceptName(label));
  const [, prefix, first] = /^(V|X|x|)([01])$/.exec(counted[0] ?? '') ?? [];
  return first !== undefined && counted.every((label, k) => label === `${prefix}${+first + k}`);
}

/**
 * A design from R's `model.matrix` has a column of ones, so its fit has two intercept rows. Where the
 * data have that column too, the second row is the column's.
 */
function rolesByName(layout: Layout, design: Dataset, variables: FitVariables): Role[] {
  const labels = layout.labels ?? [];
  const { names } = design.data;
  // Our own files put an apostrophe before a formula, which may make it another column's name.
  const isOurs = names.every((name, j) => [name, `'${name}`].includes(labels[j + 1]));
  const roles = labels.map((label, entry) =>
    isOurs && names[entry - 1] !== undefined ? entry - 1 : roleOf(label, variables),
  );
  if (isInterceptName(labels[0]) && roles.lastIndexOf(roles[0]) > 0) {
    roles[0] = 'intercept';
  }
  const seen = new Map<Role, string>();
  return labels.map((label, entry) => {
    const place = layout.place(entry);
    const where = `${lineName(place.file, place.line)} of ${place.file}`;
    const role = roles[entry] ?? design.variables.require(label, where, place);
    if (seen.has(role) && role !== 'intercept') {
      throw new InputError(
        `"${label}" on ${where} repeats "${seen.get(role)}". Give each coefficient once.`,
        { code: 'repeated-name', places: [place] },
      );
    }
    seen.set(role, label);
    return role;
  });
}

/** The p coefficients in order, with the intercept where it is labelled, or else first. */
function rolesByPosition(layout: Layout, p: number): Role[] {
  const roles: Role[] = Array.from({ length: p }, (_, j) => j);
  const labelled = layout.labels?.findIndex(isInterceptName) ?? -1;
  if (layout.length === p) {
    return roles;
  }
  // pandas heads unnamed columns 0, 1, 2, …, and with no index that looks like a row of numbers.
  const counts = Array.from({ length: layout.count }).every((_, k) => layout.fit(k)[0] === k);
  return roles.toSpliced(Math.max(labelled, 0), 0, labelled < 0 && counts ? 'header' : 'intercept');
}

function hasLengthOfFit({ length, labels }: Layout, p: number): boolean {
  return length === p + 1 || (length === p && !labels?.some(isInterceptName));
}

/** Its labels are neither counters nor what tools call their fits, so they are meant as names. */
function seemsNamed({ labels }: Layout): boolean {
  const isFitLabel = (label: string): boolean =>
    /^(s\d+$|s=|lambda|alpha|\d[\d.e+-]*$|$)/.test(label);
  return labels !== null && labels.length > 1 && !areCounters(labels) && !labels.every(isFitLabel);
}

/** Names decide which way the table runs. Without any, its size does; down the rows in a tie. */
function orient(
  table: LabelledTable,
  p: number,
  variables: FitVariables,
): { layout: Layout; byName: boolean } {
  const known = ({ labels }: Layout): number =>
    labels?.filter((label) => roleOf(label, variables) !== undefined).length ?? 0;
  const layouts = layoutsOf(table).sort((a, b) => known(b) - known(a));
  const sized = layouts.filter((layout) => hasLengthOfFit(layout, p));
  const counted = sized.filter(({ labels }) => !labels || areCounters(labels));

  const [first] = layouts;
  if (known(first) > 0) {
    return { layout: first, byName: known(first) === first.length || !counted.includes(first) };
  }
  const named = (counted.length > 0 ? sized : layouts).find(seemsNamed);
  const layout = named ?? counted.sort((a, b) => a.length - b.length).at(0);
  if (!layout) {
    throw new InputError(
      `${table.file} has ${countOf(table.rows, 'row')} and ${countOf(table.columns, 'column')} of ` +
        `numbers, but the data have ${countOf(p, 'predictor')}. A fit without their names needs ` +
        `${p} values, or ${p + 1} with the intercept first.`,
      { code: 'coefficient-count', places: [{ file: table.file }] },
    );
  }
  return { layout, byName: named !== undefined };
}

function positionNotice({ labels }: Layout, roles: Role[]): Notice {
  const guessed = roles.includes('intercept') && !labels?.some(isInterceptName);
  const message =
    "The coefficients do not carry the data's names, so they were matched to its columns in " +
    `order${guessed ? ', after a first value taken as the intercept' : ''}.`;
  return { code: 'by-position', message };
}

/** glmnet's labels "s=0.1", or a header of falling numbers such as the alphas of `lars_path`. */
function lambdasInLabels(labels: string[] | null): number[] | undefined {
  const values = labels?.map((label) => Number(label.replace(/^(s|lambda|alpha)\s*=/, '') || NaN));
  if (!labels || !values?.every((value) => value >= 0 && value < Infinity)) {
    return undefined;
  }
  const falling = values.every((value, k) => k === 0 || value < values[k - 1]);
  const marked = labels.every((label) => label.includes('='));
  return marked || (falling && values.length > 1) ? values : undefined;
}

function checkedFit(layout: Layout, k: number): Float64Array {
  const values = layout.fit(k);
  const entry = values.findIndex((value) => Math.abs(value) > LARGEST);
  if (entry >= 0) {
    const { file } = layout.place(entry);
    throw new InputError(
      `Fit ${k + 1} of ${file} has the coefficient ${values[entry]}, and sizes above ${LARGEST} ` +
        'cannot be checked. Its solver may have diverged.',
      { code: 'extreme-values', places: [{ file }] },
    );
  }
  return values;
}

export async function readFits(path: string, design: Dataset): Promise<FitFile> {
  const { p } = design.data;
  const variables = new FitVariables(design);
  const table = await readLabelled(path, design.variables);
  const { layout, byName } = orient(table, p, variables);
  const roles = byName ? rolesByName(layout, design, variables) : rolesByPosition(layout, p);
  const notices = byName ? [] : [positionNotice(layout, roles)];
  const entries = roles
    .flatMap((role, entry) => (typeof role === 'number' ? [{ column: role, entry }] : []))
    .sort((a, b) => a.column - b.column);
  const intercepts = [...roles.keys()].filter((entry) => roles[entry] === 'intercept');
  const lambdaAt = roles.indexOf('lambda');

  const lambdas: number[] = [];
  const fits = Array.from({ length: layout.count }, (_, k): ForeignFit => {
    const values = checkedFit(layout, k);
    const nonzero = entries.filter(({ entry }) => values[entry] !== 0);
    lambdas.push(values[lambdaAt]);
    return {
      label: layout.fitLabels?.[k] || String(k + 1),
      intercept:
        intercepts.length > 0
          ? intercepts.reduce((sum, entry) => sum + values[entry], 0)
          : undefined,
      coefficients: {
        columns: Int32Array.from(nonzero, ({ column }) => column),
        values: Float64Array.from(nonzero, ({ entry }) => values[entry]),
      },
    };
  });
  const stated = lambdas.every((lambda) => lambda >= 0);
  const coded = variables.recode(design, fits, new Set(entries.map(({ column }) => column)));
  return {
    ...coded,
    lambdas: stated ? lambdas : lambdasInLabels(layout.fitLabels),
    notices: [...table.notices, ...notices, ...coded.notices],
  };
}
