import type { Arena } from '../../numerics/arena';
import type { Design } from './tracker';

/** The slots of a tracker that follows all p columns, each in the slot of its own number. */
export class EveryColumn<Source extends Design> {
  readonly first = 0;
  readonly last: number;
  readonly columns: Int32Array;
  readonly correlations: Float64Array;
  readonly norms: Float64Array;

  constructor(
    arena: Arena,
    protected readonly design: Source,
  ) {
    this.last = design.p;
    this.columns = arena.indices(design.p);
    this.correlations = arena.copyOf(design.responseProducts);
    this.norms = arena.dirtyVector(design.p);
    for (let j = 0; j < design.p; j++) {
      this.columns[j] = j;
      this.norms[j] = design.norms[j] || Infinity;
    }
  }

  activate(column: number): void {
    this.norms[column] = Infinity;
  }

  deactivate(column: number, correlation: number): void {
    this.norms[column] = this.design.norms[column];
    this.correlations[column] = correlation;
  }

  covers(): boolean {
    return true;
  }
}
