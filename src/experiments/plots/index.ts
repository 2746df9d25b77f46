import type { PanelKeys } from '../spec/panel-keys';
import type { Picks } from '../spec/setting';
import type { Subject } from '../results/dimensions';
import { namesFor } from '../methods';
import { crossValidation } from './kinds/cross-validation';
import { firstFalse } from './kinds/first-false';
import { firstFalseRank } from './kinds/first-false-rank';
import { fullPower } from './kinds/full-power';
import { meanByLambda } from './kinds/mean-by-lambda';
import { meanFdp } from './kinds/mean-fdp';
import { measure } from './kinds/measure';
import { paths } from './kinds/paths';
import { phaseTransition } from './kinds/phase-transition';
import { shrinkageNoise } from './kinds/shrinkage-noise';
import { theory } from './kinds/theory';
import type { PlotKind } from './plot-kind';

/** By their names in a file. Standard plots come in this order. */
export const PLOT_KINDS: Record<string, PlotKind> = {
  'mean-fdp': meanFdp,
  paths,
  'mean-by-lambda': meanByLambda,
  'first-false': firstFalse,
  'full-power': fullPower,
  'first-false-rank': firstFalseRank,
  'cross-validation': crossValidation,
  measure,
  theory,
  'phase-transition': phaseTransition,
  'shrinkage-noise': shrinkageNoise,
};

/** Whether a panel's or a table's `cases` and `methods` let it in. */
export function panelPicks({ cases, methods }: Picks, { setting, method }: Subject): boolean {
  const isNamed = methods?.some((name) => namesFor(method).includes(name)) ?? true;
  return isNamed && (cases?.includes(setting.case ?? '') ?? true);
}

export function panelDraws(panel: PanelKeys, subject: Subject): boolean {
  return (
    panelPicks(panel, subject) && (PLOT_KINDS[panel.kind].canShow?.(subject.method, panel) ?? true)
  );
}
