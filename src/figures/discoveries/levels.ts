/** What other levels would give: the length of the list, and the FDP in calibration. */
import { type CalibrationEvidence, achievedAt } from '../../model/discoveries/calibration';
import type { Evidence } from '../../model/discoveries/evidence';
import { supportsAt } from '../../model/discoveries/filters';
import type { DiscoveryList } from '../../model/discoveries/list';
import { procedureLabel, procedurePhrase } from '../../model/discoveries/procedures';
import type { Axis, Figure, Rule } from '../../model/figure/figure';

/** `count` equal steps, from just above 0 to 0.5, or further if the level in use is near that. */
function levelsAround(fdr: number, count: number): number[] {
  const top = fdr < 0.45 ? 0.5 : 1;
  return Array.from({ length: count }, (_, k) => (top * (k + 1)) / count);
}

function levelAxis(levels: number[]): Axis {
  return { label: 'Target false discovery rate', min: 0, max: levels.at(-1) };
}

function levelRule(value: number): Rule {
  return { axis: 'x', value, legend: 'Level in use', colour: 'ink', dash: 'dashed' };
}

export function sizesFigure(evidence: Evidence, { fdr }: DiscoveryList): Figure {
  const { spec } = evidence;
  const levels = [...new Set([0, fdr, ...levelsAround(fdr, 100)])].sort((a, b) => a - b);
  const sizes = supportsAt(evidence, levels).map((support) => support.length);
  const x = levels.flatMap((level, k) => [level, levels[k + 1] ?? level]);
  const y = sizes.flatMap((size) => [size, size]);
  const max = 1.05 * Math.max(1, ...sizes);
  return {
    id: 'levels',
    description: `How many variables ${procedurePhrase(spec)} selects at each false discovery rate.`,
    panels: [
      {
        x: levelAxis(levels),
        y: { label: 'Variables selected', integer: true, min: 0, max },
        series: [{ kind: 'line', name: procedureLabel(spec), colour: 0, x, y }],
        rules: [levelRule(fdr)],
      },
    ],
  };
}

export function calibrationFigure(
  evidence: Evidence,
  calibration: CalibrationEvidence,
  { fdr, calibration: atLevel }: DiscoveryList,
): Figure {
  const x = levelsAround(fdr, 20);
  const fdps = achievedAt(evidence, calibration, x).map(({ fdp }) => fdp);
  const name = procedureLabel(evidence.spec);
  const ends = [0, x[x.length - 1]];
  const lasso = atLevel?.lasso.cvMin.fdp.mean ?? 0;
  return {
    id: 'calibration',
    description:
      `The mean false discovery proportion of ${procedurePhrase(evidence.spec)} on this design ` +
      `with planted signals, over ${calibration.replicates.length} replicates, with a band of two ` +
      'standard errors. Above the diagonal, the target is missed.',
    panels: [
      {
        x: levelAxis(x),
        y: { label: 'Mean FDP', min: 0, max: 1 },
        series: [
          {
            kind: 'band',
            name: 'Two standard errors',
            colour: 0,
            x,
            low: fdps.map(({ mean, se }) => Math.max(0, mean - 2 * se)),
            high: fdps.map(({ mean, se }) => Math.min(1, mean + 2 * se)),
          },
          { kind: 'line', name: 'Target', legend: 'Target', colour: 'muted', x: ends, y: ends },
          { kind: 'line', name, legend: name, colour: 0, x, y: fdps.map(({ mean }) => mean) },
          {
            kind: 'line',
            name: 'Lasso at λ_min',
            legend: ['Lasso at ', { math: '\\lambda_{\\mathrm{min}}' }],
            colour: 1,
            dash: 'dotted',
            x: ends,
            y: [lasso, lasso],
          },
        ],
        rules: [levelRule(fdr)],
      },
    ],
  };
}
