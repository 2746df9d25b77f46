/** How near a lone run came to the target that one of its plots marks. */
import type { Finding } from '../../experiments/results/findings';
import { withSignals } from '../../experiments/results/summary';
import { tppPoints } from '../../experiments/run/prepared-setting';
import { signalsFor } from '../../experiments/run/stated-places';
import type { Experiment } from '../../experiments/spec/setting';
import { countOf, formatCount, formatPercent } from '../../model/core/format';

export function targetHeadline({ plots }: Experiment, findings: Finding[]): string | undefined {
  const target = plots
    .flatMap(({ panels }) => panels)
    .find((panel) => panel.kind === 'mean-fdp' && panel.target)?.target;
  if (!target || findings.length !== 1) {
    return undefined;
  }
  const [{ run, setting, method, label }] = findings;
  const replicates = withSignals(run).length;
  if (replicates === 0) {
    return undefined;
  }

  const points = tppPoints(setting.signal);
  const at = signalsFor(target.tpp, points) - 1;
  const { count, mean, squares } = run.fdpByTpp;
  const who = method.name === 'lasso' && method.label === undefined ? 'the Lasso' : label;
  const found = `${formatPercent((at + 1) / points)} of the signals`;
  const reached = count[at] ?? 0;
  if (reached < replicates) {
    return `In ${formatCount(reached)} of ${countOf(replicates, 'replicate')}, ${who} gets as far as the target, ${found}.`;
  }

  const error = Math.sqrt(squares[at] / (replicates - 1) / replicates);
  const fdp =
    replicates > 1
      ? `a mean FDP of ${formatPercent(mean[at])} (standard error ${formatPercent(error)})`
      : `an FDP of ${formatPercent(mean[at])}`;
  return `Over ${countOf(replicates, 'replicate')}, ${who} has ${fdp} on finding ${found}, against a target of ${formatPercent(target.fdp)}.`;
}
