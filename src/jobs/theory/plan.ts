/** Planning, for the best case and for the user's prior side by side. */
import { describeShare } from '../../figures/theory-words';
import type { PlanTable } from '../../model/diagram-protocol';
import { formatCount, formatNumber } from '../../model/format';
import type { Monitor } from '../../model/monitor';
import type { PriorModel, TradeoffPoint } from '../../model/theory';
import type { TheorySetting } from '../../model/theory-setting';
import { bestPriorTpp, bestTpp, smallestDelta, smallestPriorDelta } from '../../theory/planning';
import { modelAt } from '../../theory/setting';

/** What a target takes. Null where no number of rows will do; `n` needs p. */
interface Rows {
  delta: number | null;
  n?: number | null;
}

export interface Plan {
  fdp: number;
  bestTpp: number;
  priorBestTpp?: number;
  targets: { tpp: number; necessary: Rows; forPrior?: Rows }[];
}

/** The best TPP at an FDP, and the fewest rows that reach each of `tpps` at that FDP. */
export function makePlan(
  setting: TheorySetting,
  fdp: number,
  tpps: readonly number[],
  monitor: Monitor,
): Plan {
  return {
    fdp,
    bestTpp: bestTpp(setting, fdp),
    priorBestTpp: setting.model && bestPriorTpp(setting.model, fdp),
    targets: tpps.filter((tpp) => tpp > 0).map((tpp) => rowsFor(setting, { tpp, fdp }, monitor)),
  };
}

function rowsFor(
  setting: TheorySetting,
  target: TradeoffPoint,
  monitor: Monitor,
): Plan['targets'][number] {
  const { prior, epsilon } = setting;
  const p = setting.counts?.p;
  const asRows = (delta: number | null): Rows =>
    p === undefined ? { delta } : { delta, n: delta === null ? null : Math.round(delta * p) };

  const necessary = asRows(smallestDelta(epsilon, target, p));
  if (!prior) {
    return { tpp: target.tpp, necessary };
  }
  const tryDelta = (delta: number): PriorModel => {
    monitor();
    return modelAt(setting, prior, delta);
  };
  return { tpp: target.tpp, necessary, forPrior: asRows(smallestPriorDelta(tryDelta, target, p)) };
}

export function planTable(setting: TheorySetting, plan: Plan): PlanTable {
  const atMost = `an FDP of at most ${describeShare(plan.fdp)}`;
  const powers = [plan.bestTpp, plan.priorBestTpp].filter((tpp) => tpp !== undefined);
  return {
    headers: [`With ${atMost}`, 'Best case', ...(setting.prior ? ['Your effects'] : [])],
    rows: [
      ['Best TPP', ...powers.map(describeShare)],
      ...plan.targets.map(({ tpp, necessary, forPrior }) => [
        `Fewest rows for a TPP of ${describeShare(tpp)}`,
        ...(forPrior ? [necessary, forPrior] : [necessary]).map(describeRows),
      ]),
    ],
    note: plan.targets.length > 0 ? planNote(setting, plan) : '',
  };
}

/** δ is rounded up, so that the number shown does meet the target. */
function describeRows({ delta, n }: Rows): string {
  if (delta === null) {
    return 'out of reach';
  }
  const step = 10 ** (Math.floor(Math.log10(delta)) - 3);
  return n ? `n = ${formatCount(n)}` : `δ = ${formatNumber(Math.ceil(delta / step - 1e-5) * step)}`;
}

function planNote({ prior }: TheorySetting, { targets }: Plan): string {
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
