/** The theory's numbers at chosen TPPs, in words. */
import type { Notice } from '../../model/core/notice';
import type { Cell } from '../../model/core/report';
import type { Scenario } from '../../model/theory/scenario';
import type { BoundaryValues } from '../../theory/values';
import { planTable } from './plan';
import { headlineAt, phaseSentence, priorFacts } from './sentences';
import { describeScenario, describeShare } from './wording';

export interface BoundaryAnswer {
  values: BoundaryValues;
  /** Paragraphs and tables, in the order of reading. */
  blocks: (string | Table)[];
  notices: Notice[];
}

type Table = { headers: string[]; rows: Cell[][] };

export function describeBoundary(
  scenario: Scenario,
  values: BoundaryValues,
  headlineTpp = 0.9,
): BoundaryAnswer {
  const facts = scenario.model ? priorFacts(scenario, scenario.model) : [];
  const plan = values.plan && planTable(scenario, values.plan);
  const blocks = [
    headlineAt(scenario, headlineTpp),
    `Setting: ${describeScenario(scenario)}\n${phaseSentence(scenario)}`,
    pointsTable(values),
    facts
      .map(({ label, value, note }) => `${label}: ${value}${note ? ` (${note})` : ''}`)
      .join('\n'),
    ...(plan ? [plan, plan.note] : []),
  ];
  return { values, blocks: blocks.filter(Boolean), notices: noticesFor(values) };
}

function pointsTable({ points, priorPoints }: BoundaryValues): Table {
  const priorHeaders = ['FDP of your effects', 'λ (sum scale)', 'Mean squared error'];
  const rows = points.map(({ tpp, fdp }, index) => {
    const own = priorPoints?.[index];
    return [tpp, fdp, ...(own ? [own.fdp, own.lambda, own.mse] : [])].map((cell) => cell ?? '–');
  });
  return { headers: ['TPP', 'Lowest FDP (q*)', ...(priorPoints ? priorHeaders : [])], rows };
}

function noticesFor({ maxTpp: limit, points, priorPoints = [] }: BoundaryValues): Notice[] {
  const notices: Notice[] = [];
  if (points.some(({ fdp }) => fdp === null)) {
    notices.push({
      code: 'tpp-out-of-range',
      message: `With these rows the TPP must lie between 0 and ${limit}, the Donoho–Tanner limit, so a target past it has no FDP.`,
    });
  }
  const missed = priorPoints.filter(({ fdp }) => fdp === null).map(({ tpp }) => tpp);
  if (missed.length > 0) {
    notices.push({
      code: 'tpp-not-reached',
      message: `The path of these effects ends before its TPP reaches ${describeShare(Math.min(...missed))}.`,
    });
  }
  return notices;
}
