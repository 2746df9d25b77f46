/** An experiment's `tables`: a row for each case, swept value and method, and a column for each measure. */
import { type Measure, measureOf } from '../../experiments/measures';
import { caveatsOf } from '../../experiments/measures/caveats';
import { panelPicks } from '../../experiments/plots';
import {
  levelOf,
  methodName,
  methodOf,
  sweptName,
  typedLabel,
} from '../../experiments/results/dimensions';
import type { Finding } from '../../experiments/results/findings';
import { differenceOf } from '../../experiments/results/paired';
import { summaryOf } from '../../experiments/results/summary';
import { VALIDATION_CUT_SHORT } from '../../experiments/run/fits';
import { responseForm } from '../../experiments/sampling/designs';
import type { Table } from '../../experiments/spec/setting';
import { methodsCalled } from '../../experiments/spec/reference';
import { groupNotes } from './groups';
import { countOf, formatCount, listOf } from '../../model/core/format';
import type { ExperimentResult, Run } from '../../model/experiment/result';
import type {
  KeyColumn,
  MeasureColumn,
  MeasureTable,
  TableCell,
} from '../../model/experiment/table';
import { columnCells, type Entry, keyTexts } from './table-cells';

interface Key extends KeyColumn {
  of(finding: Finding): string | number;
}

/** A swept option of a method is part of that method's name. */
function settingKeys(findings: Finding[]): Key[] {
  const swept = Object.keys(findings[0]?.setting.swept ?? {});
  const ofCase: Key = { name: 'case', heading: 'Case', of: ({ setting }) => setting.case ?? '' };
  return [
    ...(findings.some(({ setting }) => setting.case !== null) ? [ofCase] : []),
    ...swept
      .filter((name) => methodOf(name) === undefined)
      .map((name): Key => ({
        name,
        heading: sweptName(name, swept),
        of: (finding) => levelOf(finding, name) ?? '',
      })),
  ];
}

const METHOD_KEY: Key = {
  name: 'method',
  heading: 'Method',
  of: (finding) => typedLabel(finding, [], finding.run.notices),
};

/** The methods of a setting come together, in the file's order, even if one's option is swept. */
function inOrder(findings: Finding[], keys: Key[]): Finding[] {
  const blocks = new Map<string, Finding[]>();
  for (const finding of findings) {
    const name = JSON.stringify(keys.map((key) => key.of(finding)));
    blocks.set(name, [...(blocks.get(name) ?? []), finding]);
  }
  return [...blocks.values()].flatMap((block) => block.sort((a, b) => a.run.method - b.run.method));
}

function ownEntry({ run }: Finding, { name }: Measure): Entry {
  return summaryOf(run, name) ?? (name in run.records ? { outOf: run.replicates } : null);
}

function differenceEntry({ run }: Finding, reference: Run | undefined, { name }: Measure): Entry {
  return reference && reference !== run ? differenceOf(run, reference, name) : null;
}

/** The reference's run on the same draws as each finding. */
function referenceRuns(
  name: string,
  findings: Finding[],
  { runs }: ExperimentResult,
): (Run | undefined)[] {
  const byPlace = new Map(runs.map((run) => [`${run.setting} ${run.method}`, run]));
  return findings.map(({ run, setting }) =>
    byPlace.get(`${run.setting} ${methodsCalled(name, setting.methods)[0]}`),
  );
}

function replicatesPhrase(findings: Finding[]): string {
  const counts = findings.map(({ run }) => run.replicates).sort((a, b) => a - b);
  const [least, most] = [counts[0] ?? 0, counts.at(-1) ?? 0];
  return `${least < most ? `${formatCount(least)} to ` : ''}${countOf(most, 'replicate')}`;
}

function cellNotes(cells: TableCell[]): string[] {
  const notes = [
    cells.some(({ summary, remark }) => (summary ? summary.conditional : remark)) &&
      '“in $m$/$N$”: only $m$ of the $N$ replicates got there. A mean over those compares with no other.',
    cells.some(({ summary }) => summary?.bound) &&
      '“$a$ to $b$”: bounds on the mean, as some paths were cut short.',
  ];
  return notes.filter((note) => typeof note === 'string');
}

/** Names the methods whose rows are not on the same terms as the others'. */
function unequalTerms(findings: Finding[], measures: Measure[]): string[] {
  const note = (some: Finding[], words: string): string[] =>
    some.length > 0 ? [`${listOf([...new Set(some.map(methodName))])}: ${words}.`] : [];
  const ownResponse = findings.filter(
    ({ setting, method }) =>
      setting.response === 'linear' && responseForm(setting, method) === 'binary',
  );
  const isTuned = measures.some(({ demand }) => demand.crossValidation);
  const endedEarly = findings.filter(({ run }) =>
    run.notices.some(({ code }) => code === VALIDATION_CUT_SHORT),
  );
  return [
    ...note(
      ownResponse,
      'fitted to a binary response with log-odds $X\\beta$, not to the linear one',
    ),
    ...note(
      isTuned ? endedEarly : [],
      'cross-validation could not try the smallest $\\lambda$ in every replicate',
    ),
  ];
}

export function measureTable(table: Table, all: Finding[], result: ExperimentResult): MeasureTable {
  const picked = all.filter((finding) => panelPicks(table, finding));
  const ofSetting = settingKeys(picked);
  const findings = inOrder(picked, ofSetting);
  const measures = table.measures.map(measureOf);
  const references =
    table.reference === undefined ? [] : referenceRuns(table.reference, findings, result);
  const referenceFinding = all.find(({ run }) => run === references[0]);
  const reference = referenceFinding && String(METHOD_KEY.of(referenceFinding));

  const columns = measures.flatMap((measure): (MeasureColumn & { cells: TableCell[] })[] => {
    const cellsOf = (entries: Entry[]): TableCell[] =>
      columnCells(entries, measure.unit, table.digits);
    const column = { measure: measure.name, ...measure.heading };
    const own = {
      ...column,
      isDifference: false,
      cells: cellsOf(findings.map((one) => ownEntry(one, measure))),
    };
    if (table.reference === undefined) {
      return [own];
    }
    const differences = findings.map((one, at) => differenceEntry(one, references[at], measure));
    const what = `$\\Delta$ ${column.what}`;
    return [own, { ...column, what, isDifference: true, cells: cellsOf(differences) }];
  });

  const keys = [...ofSetting, METHOD_KEY];
  const rowKeys = findings.map((finding) => keys.map((key) => key.of(finding)));
  const texts = keys.map((key) => keyTexts(findings.map(key.of)));
  const sharedWithLast = (at: number): number =>
    rowKeys[at].findIndex((key, k) => k === ofSetting.length || key !== rowKeys[at - 1]?.[k]);
  return {
    id: table.id,
    description: `Mean (standard error) over ${replicatesPhrase(findings)}.`,
    reference,
    keyColumns: keys.map(({ name, heading }) => ({ name, heading })),
    columns: columns.map(({ measure, isDifference, what, where }) => ({
      measure,
      isDifference,
      what,
      where,
    })),
    rows: findings.map(({ run }, at) => ({
      keys: rowKeys[at],
      keyTexts: texts.map((column) => column[at]),
      sharedKeys: sharedWithLast(at),
      replicates: run.replicates,
      cells: columns.map(({ cells }) => cells[at]),
    })),
    notes: [
      ...(reference ? [`$\\Delta$: the difference from ${reference}, paired by replicate.`] : []),
      ...groupNotes(findings),
      ...cellNotes(columns.flatMap(({ cells }) => cells)),
      ...unequalTerms(findings, measures),
      ...new Set(measures.flatMap((measure) => caveatsOf(measure, findings))),
    ],
  };
}
