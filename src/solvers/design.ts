import type { Arena } from '../numerics/arena';
import { DesignMatrix } from './homotopy/design-matrix';
import { ScreenedTracker } from './homotopy/screened-tracker';
import type { CorrelationTracker, Design } from './homotopy/tracker';

export type { Design } from './homotopy/tracker';

/** A design whose rows exist. */
export class DenseDesign extends DesignMatrix implements Design {
  track(arena: Arena, isDeep = false): CorrelationTracker {
    return new ScreenedTracker(arena, this, isDeep);
  }
}

/** The least ‖x_j‖ of a column that can be selected; infinity if there is none. */
export function leastNorm({ norms }: Design): number {
  let least = Infinity;
  for (const norm of norms) {
    least = norm > 0 && norm < least ? norm : least;
  }
  return least;
}
