import { hasLambda, validationObstacle } from '../../measures';
import type { Series } from '../../../model/figure/figure';
import { parseLabel, plain } from '../../../model/figure/label';
import { CROSS_VALIDATION_RULES, RULES } from '../../../model/path/rules';
import { selectionsOf } from '../../results/summary';
import type { PlotKind } from '../plot-kind';
import { tradeoffPanel } from '../tradeoff';

const MOST_POINTS = 500;

export const crossValidation: PlotKind = {
  shows: 'TPP and FDP at the $\\lambda$ that cross-validation picks in each replicate',
  settingsBy: 'fill',
  readsTo: 'full-power',
  requires: () => ({ crossValidation: true }),
  canShow: hasLambda,
  detail: ({ findings }) =>
    findings.some(({ run }) => run.replicates > MOST_POINTS)
      ? `, for the first ${MOST_POINTS}`
      : '',

  obstacle: validationObstacle,

  draw(drawing) {
    const { findings, names, whole, styleOf } = drawing;
    const several = new Set(whole.names).size > 1;
    const own = findings.flatMap(({ run }, at) =>
      CROSS_VALIDATION_RULES.map((rule): Series => {
        const { label, marker } = RULES[rule];
        const name = `${several ? `${names[at]}, ` : ''}$\\lambda$ of ${label}`;
        const { x, y } = selectionsOf(run, rule, MOST_POINTS);
        const { colour, fill } = styleOf(findings[at]);
        return {
          kind: 'points',
          name: plain(name),
          legend: parseLabel(name),
          // Alone, one rule's points are in ink, so that the two clouds stand apart.
          colour: several || rule === 'cvMin' ? colour : 'ink',
          marker,
          fill,
          x,
          y,
        };
      }),
    );
    return tradeoffPanel(drawing, own);
  },
};
