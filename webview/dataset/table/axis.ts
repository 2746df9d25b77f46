/** Browsers cannot lay out anything much longer than this many pixels. */
const LONGEST = 8_000_000;

/**
 * One direction of a grid that scrolls by whole cells, as a spreadsheet does. Past the longest
 * length that can be laid out, a pixel of scrolling stands for more than a pixel of table.
 */
export class ScrollAxis {
  count = 0;
  /** The first cell in view, and the one that has the keyboard. */
  first = 0;
  active = 0;
  /** How many cells fit in the view whole. */
  fitting = 1;

  constructor(private readonly cellSize: number) {}

  /** The cells in view, whole or in part. */
  get shown(): number[] {
    const length = Math.min(this.fitting + 1, this.count - this.first);
    return Array.from({ length }, (_, k) => this.first + k);
  }

  /** How far the view can scroll, in pixels. */
  get travel(): number {
    return Math.min(this.lastFirst * this.cellSize, LONGEST);
  }

  /** The scroll position that shows `first`. */
  get offset(): number {
    return this.lastFirst > 0 ? (this.first / this.lastFirst) * this.travel : 0;
  }

  private get lastFirst(): number {
    return Math.max(this.count - this.fitting, 0);
  }

  resize(count: number, pixels: number): void {
    this.count = count;
    this.fitting = Math.max(Math.floor(pixels / this.cellSize), 1);
    this.first = Math.min(this.first, this.lastFirst);
    this.active = Math.max(Math.min(this.active, count - 1), 0);
  }

  scrolledTo(offset: number): void {
    // The browser rounds an offset that was set from `first`, which must not move it.
    if (Math.abs(offset - this.offset) > 1) {
      const share = Math.min(Math.max(offset / (this.travel || 1), 0), 1);
      this.first = Math.round(share * this.lastFirst);
    }
  }

  /** Moves the keyboard to a cell, and the view as little as shows it. */
  activate(index: number): void {
    this.active = Math.max(Math.min(index, this.count - 1), 0);
    this.first = Math.min(Math.max(this.first, this.active - this.fitting + 1), this.active);
  }
}
