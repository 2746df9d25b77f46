/** A job's successors usually ask about the same file, so each worker keeps what it read last. */

const MOST_ENTRIES = 4;
/** What may stay while something else is loaded: 32 MB. */
const SPARE_CELLS = 4_000_000;

export class Cache<Value> {
  /** Oldest first. */
  private readonly entries = new Map<string, Value>();

  constructor(private readonly cellsOf: (value: Value) => number) {}

  /** The key must change whenever the value would. Failures are not kept. */
  async get(key: string, load: () => Promise<Value>): Promise<Value> {
    let value = this.entries.get(key);
    this.entries.delete(key);
    if (value === undefined) {
      this.makeRoom();
      value = await load();
    }
    this.entries.set(key, value);
    return value;
  }

  private makeRoom(): void {
    let cells = [...this.entries.values()].reduce((sum, value) => sum + this.cellsOf(value), 0);
    for (const [key, value] of this.entries) {
      if (cells > SPARE_CELLS || this.entries.size >= MOST_ENTRIES) {
        cells -= this.cellsOf(value);
        this.entries.delete(key);
      }
    }
  }
}
