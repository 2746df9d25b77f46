/** A study's size in words, for the best case and for the user's prior side by side. */
import { formatCount, formatNumber } from '../../model/core/format';
import { power } from '../../model/core/power';
import type { PlanTable } from '../../model/protocol/diagram';
import type { Scenario } from '../../model/theory/scenario';
import type { StudyPlan, RowsNeeded } from '../../theory/planning';
import { describeShare } from './wording';

export function planTable(scenario: Scenario, plan: StudyPlan): PlanTable {
  const atMost = `an FDP of at most ${describeShare(plan.fdp)}`;
  const powers = [plan.bestTpp, plan.priorBestTpp].filter((tpp) => tpp !== undefined);
  return {
    headers: [`With ${atMost}`, 'Best case', ...(scenario.prior ? ['Your effects'] : [])],
    rows: [
      ['Best TPP', ...powers.map(describeShare)],
      ...plan.targets.map(({ tpp, necessary, forPrior }) => [
        `Fewest rows for a TPP of ${describeShare(tpp)}`,
        ...(forPrior ? [necessary, forPrior] : [necessary]).map(describeRows),
      ]),
    ],
    note: plan.targets.length > 0 ? planNote(scenario, plan) : '',
  };
}

/** δ is rounded up, so that the number shown does meet the target. */
function describeRows({ delta, n }: RowsNeeded): string {
  if (delta === null) {
    return 'out of reach';
  }
  const step = power(10, Math.floor(Math.log10(delta)) - 3);
  return n ? `n = ${formatCount(n)}` : `δ = ${formatNumber(Math.ceil(delta / step - 1e-5) * step)}`;
}

function planNote({ prior }: Scenario, { targets }: StudyPlan): string {
  const notes = [
    'The best case is necessary, not sufficient: it takes the most favourable effects and no noise.',
  ];
  if (prior && prior.sigma > 0) {
    notes.push(
      prior.variance === undefined
        ? 'Columns keep unit norm as rows are added, so your effects stay as strong as they are. ' +
            'To plan for more data, give n, p and k, and entries of variance 1.'
        : 'Added rows have entries of the same variance, so they strengthen your effects.',
    );
    if (targets.some(({ tpp }) => tpp === 1)) {
      notes.push('With noise the limit reaches a TPP of exactly 100% only at λ = 0: try 99%.');
    }
  }
  return notes.join(' ');
}
