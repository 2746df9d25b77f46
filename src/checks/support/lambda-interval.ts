/** The λ > 0 that meet a list of linear constraints. */
export class LambdaInterval {
  private low = 0;

  constructor(private high = Infinity) {}

  /** Keeps the λ with slope · λ ≤ limit. */
  require(slope: number, limit: number): void {
    if (slope > 0) {
      this.high = Math.min(this.high, limit / slope);
    } else if (slope < 0) {
      this.low = Math.max(this.low, limit / slope);
    } else if (limit < 0) {
      this.high = 0;
    }
  }

  get empty(): boolean {
    return this.high <= this.low;
  }
}
