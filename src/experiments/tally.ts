/** Gathers outcomes into runs, and summarises them. */
import type { CurveMoments, Run, Summary } from '../model/experiment-result';
import type { Task } from './task';
import type { Outcome } from './walk';

function noCurve(): CurveMoments {
  return { count: [], mean: [], squares: [] };
}

/** Welford's update at each grid point that the replicate reached. */
function addCurve({ count, mean, squares }: CurveMoments, values: readonly number[] = []): void {
  for (let at = 0; at < values.length; at++) {
    if (at === count.length) {
      count.push(0);
      mean.push(0);
      squares.push(0);
    }
    const deviation = values[at] - mean[at];
    mean[at] += deviation / ++count[at];
    squares[at] += deviation * (values[at] - mean[at]);
  }
}

function addOutcome(run: Run, outcome: Outcome): void {
  const { records } = run;
  for (const name in outcome.measures) {
    records[name] ??= new Array<null>(run.replicates).fill(null);
  }
  for (const name in records) {
    records[name].push(outcome.measures[name] ?? null);
  }
  run.replicates++;

  addCurve(run.fdpByTpp, outcome.fdpByTpp);
  addCurve(run.tppByLambda, outcome.byLambda?.tpp);
  addCurve(run.fdpByLambda, outcome.byLambda?.fdp);
  if (outcome.path) {
    run.paths.push(outcome.path);
  }
  for (const notice of outcome.notices ?? []) {
    const known = run.notices.find(({ code }) => code === notice.code);
    if (known) {
      known.count++;
    } else {
      run.notices.push({ ...notice, count: 1 });
    }
  }
}

/**
 * The runs of one setting. Batches may arrive in any order but are added in the order of their
 * replicates, so that every sum is rounded alike whatever the number of workers.
 */
export class Tally {
  readonly runs: Run[];
  private readonly waiting = new Map<number, Outcome[][]>();

  constructor({ n, p, variance, needs }: Task, setting: number) {
    this.runs = needs.map(({ fullPower }, method) => ({
      setting,
      method,
      n,
      p,
      variance,
      replicates: 0,
      toFullPower: fullPower,
      records: {},
      paths: [],
      fdpByTpp: noCurve(),
      tppByLambda: noCurve(),
      fdpByLambda: noCurve(),
      notices: [],
    }));
  }

  private get done(): number {
    return this.runs[0].replicates;
  }

  /** Returns how many replicates that lets it add. */
  add(first: number, batch: Outcome[][]): number {
    const before = this.done;
    this.waiting.set(first, batch);
    for (let next = this.waiting.get(this.done); next; next = this.waiting.get(this.done)) {
      this.waiting.delete(this.done);
      for (const outcomes of next) {
        outcomes.forEach((outcome, method) => addOutcome(this.runs[method], outcome));
      }
    }
    return this.done - before;
  }
}

/** A measure's values in the replicates that have one. */
export function valuesOf(run: Run, measure: string): number[] {
  return (run.records[measure] ?? []).filter((value) => value !== null);
}

export function summaryOf(run: Run, measure: string): Summary | null {
  const values = valuesOf(run, measure);
  const count = values.length;
  if (count === 0) {
    return null;
  }
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const squares = values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0);
  return {
    mean,
    se: count > 1 ? Math.sqrt(squares / (count - 1) / count) : null,
    min: values.reduce((least, value) => Math.min(least, value)),
    max: values.reduce((most, value) => Math.max(most, value)),
    count,
  };
}
