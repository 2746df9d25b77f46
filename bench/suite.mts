/** What a file in bench/suites exports as `suite`, and what it is given. */

export interface Row {
  work: string;
  /** Seconds. */
  ours: number;
  /** Seconds by peer. Each gets a ratio, and each peer of a table a geometric mean. */
  peers?: Record<string, number | undefined>;
  /** What was checked or counted, such as the worst KKT violation. */
  note?: string;
}

export interface Table {
  title: string;
  rows: Row[];
}

/** A table of anything but times. */
export interface TextTable {
  title: string;
  header: string[];
  cells: string[][];
}

export interface Bench {
  /** The checkout, with dist/ freshly built. */
  root: string;
  /** An empty folder, removed afterwards. */
  scratch: string;
  /** The CSV files named on the command line, for suites that also run on real data. */
  files: string[];
  /**
   * Runs a .py or .R script of bench/peers on one core and parses the JSON on its last line. Gives
   * nothing when the peers are not installed.
   */
  peer<Result>(script: string, args: (string | number)[]): Result | undefined;
}

type Tables = (Table | TextTable)[];

export type Suite = (bench: Bench) => Tables | Promise<Tables>;

/** The least seconds of several runs, and the last run's result. */
export async function bestOf<Result>(
  runs: number,
  work: () => Result | Promise<Result>,
): Promise<{ seconds: number; result: Result }> {
  let seconds = Infinity;
  for (let run = 1; ; run++) {
    const start = performance.now();
    const result = await work();
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
    if (run >= runs) {
      return { seconds, result };
    }
  }
}
