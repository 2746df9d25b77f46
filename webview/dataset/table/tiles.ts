/** The part of a table that the page holds: a few rectangles, fetched as they come into view. */
import type { TableWindow, WindowRange } from '../../../src/model/data/dataset';

const TILE_ROWS = 128;
const TILE_COLUMNS = 32;
const MOST_TILES = 48;

function keyOf(row: number, column: number): string {
  return `${Math.floor(row / TILE_ROWS)},${Math.floor(column / TILE_COLUMNS)}`;
}

export class Tiles {
  private readonly held = new Map<string, TableWindow>();
  private wanted?: WindowRange;
  private fetching = false;

  constructor(
    private readonly fetch: (range: WindowRange) => Promise<TableWindow>,
    private readonly onArrival: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  cell(row: number, column: number): string | undefined {
    const tile = this.held.get(keyOf(row, column));
    return tile?.cells[row - tile.row]?.[column - tile.column];
  }

  /** From the tile that holds this cell. */
  rowLabel(row: number, column: number): string | undefined {
    const tile = this.held.get(keyOf(row, column));
    return tile?.rowLabels[row - tile.row];
  }

  /** One tile is fetched at a time, for the latest range only, so fast scrolling queues nothing. */
  want(range: WindowRange): void {
    this.wanted = range;
    if (!this.fetching) {
      this.fetching = true;
      this.fetchWanted().catch(this.onError);
    }
  }

  private async fetchWanted(): Promise<void> {
    try {
      for (let range = this.nextMissing(); range; range = this.nextMissing()) {
        this.held.set(keyOf(range.row, range.column), await this.fetch(range));
        if (this.held.size > MOST_TILES) {
          const [oldest] = this.held.keys();
          this.held.delete(oldest);
        }
        this.onArrival();
      }
    } finally {
      this.fetching = false;
    }
  }

  private nextMissing(): WindowRange | undefined {
    const { row: top, rowCount, column: left, columnCount } = this.wanted as WindowRange;
    const firstColumn = left - (left % TILE_COLUMNS);
    for (let row = top - (top % TILE_ROWS); row < top + rowCount; row += TILE_ROWS) {
      for (let column = firstColumn; column < left + columnCount; column += TILE_COLUMNS) {
        if (!this.held.has(keyOf(row, column))) {
          return { row, rowCount: TILE_ROWS, column, columnCount: TILE_COLUMNS };
        }
      }
    }
    return undefined;
  }
}
