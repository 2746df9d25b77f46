/** Gathers outcomes into runs. */
import { InputError } from '../../model/core/errors';
import { leastReaching } from '../../model/core/notice';
import type { CurveMoments, Run } from '../../model/experiment/result';
import type { PreparedSetting } from '../run/prepared-setting';
import type { Outcome } from '../run/walk';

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
  if (outcome.cut) {
    run.cuts.push({ ...outcome.cut, replicate: run.replicates });
  }
  run.replicates++;

  addCurve(run.fdpByTpp, outcome.fdpByTpp);
  // A draw without signals has no power to average.
  addCurve(run.tppByLambda, outcome.measures.signals === 0 ? [] : outcome.byLambda?.tpp);
  addCurve(run.fdpByLambda, outcome.byLambda?.fdp);
  if (outcome.path) {
    run.paths.push(outcome.path);
  }
  if (outcome.gradients) {
    run.gradients = outcome.gradients;
  }
  for (const notice of outcome.notices ?? []) {
    const known = run.notices.find(({ code }) => code === notice.code);
    if (known) {
      Object.assign(known, leastReaching(known, notice), { count: known.count + 1 });
    } else {
      run.notices.push({ ...notice, count: 1 });
    }
  }
}

/** The runs of one setting. Replicates must be added in order, so that sums are rounded alike. */
export class Tally {
  readonly runs: Run[];

  constructor({ n, p, variance, requirements }: PreparedSetting, setting: number) {
    this.runs = requirements.map(({ fullPower }, method) => ({
      setting,
      method,
      n,
      p,
      variance,
      replicates: 0,
      toFullPower: fullPower,
      records: {},
      cuts: [],
      paths: [],
      fdpByTpp: noCurve(),
      tppByLambda: noCurve(),
      fdpByLambda: noCurve(),
      notices: [],
    }));
  }

  /** Takes one method's outcomes on consecutive replicates, from `first` on. */
  add(method: number, first: number, outcomes: Outcome[]): void {
    const run = this.runs[method];
    if (first > run.replicates) {
      run.numbers ??= Array.from({ length: run.replicates }, (_, at) => at);
    }
    for (const [at, outcome] of outcomes.entries()) {
      run.numbers?.push(first + at);
      addOutcome(run, outcome);
    }
  }
}

/** Throws if every method refused every replicate. */
export function checkSomethingRan(runs: Run[]): void {
  const refusals = runs.map((run) =>
    run.notices.find(
      ({ code, count }) => code === 'method-not-applicable' && count === run.replicates,
    ),
  );
  if (refusals[0] && refusals.every(Boolean)) {
    throw new InputError(refusals[0].message, { code: refusals[0].code });
  }
}
