/** The whole answer at one level, for the terminal, a view, Markdown and LaTeX alike. */
import { discoveryFigures } from '../../figures/discoveries';
import { countOf, formatCount, formatNumber } from '../../model/core/format';
import { type Cell, type Report, type ReportTable, reportTable } from '../../model/core/report';
import {
  type Achieved,
  type Calibration,
  isMostlyEmpty,
} from '../../model/discoveries/calibration';
import {
  discoveriesAt,
  type DiscoveryList,
  type JudgedVariable,
  type Survivors,
} from '../../model/discoveries/list';
import {
  PROCEDURES,
  procedureLabel,
  type ProcedureSpec,
  statisticName,
} from '../../model/discoveries/procedures';
import type { DiscoveryResult } from '../../model/discoveries/result';
import { discoveryHeadline, isVacuous, percent, variableName, withError } from './headline';
import { foldsPhrase, methodsParagraph } from './methods';

/** How many of the variables that just miss the list are shown. */
const RUNNERS_UP = 10;

type Column = [heading: string, cell: (variable: JudgedVariable) => Cell];

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

export function variableColumns(spec: ProcedureSpec): Column[] {
  const columns: Column[] = [
    ['Variable', variableName],
    ['Sign', ({ sign }) => ['−', '', '+'][sign + 1]],
    [statisticName(spec), ({ statistic }) => rounded(statistic)],
    ['Least FDR', ({ leastFdr }) => (leastFdr === null ? 'never' : rounded(leastFdr))],
  ];
  const { filter } = PROCEDURES[spec.name];
  if (filter === 'knockoff') {
    columns.push(['Share of draws', ({ frequency = 0 }) => rounded(frequency)]);
  } else if (filter !== 'stability') {
    columns.splice(3, 0, ['p-value', ({ pValue = 1 }) => rounded(pValue)]);
  }
  return columns;
}

function variableTables(
  spec: ProcedureSpec,
  { variables, selected }: DiscoveryList,
): ReportTable[] {
  const columns = variableColumns(spec);
  const table = (id: string, title: string, rows: JudgedVariable[]): ReportTable => ({
    id,
    title,
    columns: columns.map(([heading]) => heading),
    rows: rows.map((variable) => columns.map(([, cell]) => cell(variable))),
    total: rows.length,
    inFull: true,
  });
  const runnersUp = variables
    .filter(
      ({ selected, statistic, frequency = 1 }) => !selected && (statistic > 0 || frequency > 0),
    )
    .sort((a, b) => (b.frequency ?? 0) - (a.frequency ?? 0))
    .slice(0, RUNNERS_UP);
  return [
    table('selected', 'Selected variables', variables.slice(0, selected.length)),
    table('runners-up', 'The strongest of those not selected', runnersUp),
  ].filter(({ total }) => total > 0);
}

function calibrationTable(spec: ProcedureSpec, calibration: Calibration): ReportTable {
  const { replicates, signals, lasso } = calibration;
  const rows: [string, Achieved][] = [
    [procedureLabel(spec), calibration],
    ['Lasso at λ_min', lasso.cvMin],
    ['Lasso at λ_1se', lasso.cv1se],
  ];
  const title =
    `Calibration: ${countOf(signals, 'planted signal')}, ${countOf(replicates, 'replicate')}, ` +
    'means ± standard errors';
  return reportTable(
    { id: 'calibration', title, columns: ['Method', 'FDP', 'Power'] },
    rows,
    ([label, { fdp, tpp }]) => [label, withError(fdp), signals > 0 ? withError(tpp) : 'no signal'],
  );
}

function survival({ lambda, size, survivors, untested }: Survivors, folds: string): string {
  const at = `at λ = ${formatNumber(lambda, 3)}, over ${folds}`;
  const aside = untested > 0 ? ` (${formatCount(untested)} could not be tested)` : '';
  const verb = survivors.length === 1 ? 'survives' : 'survive';
  return size === 0
    ? `no variable, ${at}`
    : `${formatCount(survivors.length)} of its ${countOf(size, 'variable')} ${verb}${aside}, ${at}`;
}

function factsOf(result: DiscoveryResult, list: DiscoveryList): Report['facts'] {
  const { spec } = result.evidence;
  const { lasso, bound, threshold } = list;
  const facts: Report['facts'] = [
    ['Procedure', procedureLabel(spec) + (result.isAutomatic ? ' (chosen automatically)' : '')],
    ['Guarantee', result.guarantee.status],
  ];
  if (bound !== undefined) {
    const cutoff = percent(spec.cutoff ?? threshold ?? 1);
    const expected = `at most ${formatNumber(bound, 2)} false variables expected`;
    facts.push(['Bound', `${expected}, at a cutoff of ${cutoff}`]);
  }
  if (lasso) {
    const folds = foldsPhrase(result, lasso.folds);
    facts.push(
      ['Lasso at λ_min', survival(lasso.cvMin, folds)],
      ['Lasso at λ_1se', survival(lasso.cv1se, folds)],
    );
  }
  return facts;
}

function toneOf(list: DiscoveryList, spec: ProcedureSpec): Report['tone'] {
  const { selected, calibration } = list;
  if (calibration?.verdict === 'missed' && spec.cutoff === undefined) {
    return 'bad';
  }
  const isInDoubt = isVacuous(list) || (calibration !== undefined && isMostlyEmpty(calibration));
  return selected.length > 0 && !isInDoubt ? 'good' : 'warning';
}

export function discoveryReport(
  result: DiscoveryResult,
  fdr: number,
  list = discoveriesAt(result, fdr),
): Report {
  const { spec } = result.evidence;
  const { calibration } = list;
  return {
    title: 'Discoveries',
    subject: result.read.description,
    tone: toneOf(list, spec),
    headline: discoveryHeadline(result, list),
    notices: result.notices,
    facts: factsOf(result, list),
    figures: discoveryFigures(result, list),
    tables: [
      ...variableTables(spec, list),
      ...(calibration ? [calibrationTable(spec, calibration)] : []),
    ],
    footnote: result.guarantee.explanation,
    methods: methodsParagraph(result, list),
  };
}
