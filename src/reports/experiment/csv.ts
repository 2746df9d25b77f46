/** An experiment's numbers as CSV. */
import { findingsOf, type Results } from '../../experiments/results/findings';
import { replicateData } from '../../experiments/sampling/replicate-data';
import type { PreparedSetting } from '../../experiments/run/prepared-setting';
import { toCsv } from '../../export/csv';
import type { Monitor } from '../../model/core/monitor';
import { partialSentence } from '../../model/experiment/result';
import { parametersOf } from './summaries';

/** CSV texts by the stems of their files, as commands read them: `X`, `--response-file y`, `--truth beta`. */
export type ReplicateFiles = Record<string, string>;

type Cell = string | number | null;

/** A row for each replicate of each run. A measure that it lacks is empty, and may have bounds. */
export function replicatesCsv({ experiment, result }: Results): string {
  const findings = findingsOf(experiment, result);
  const keysOf = (objects: object[]): string[] => [...new Set(objects.flatMap(Object.keys))];
  const hasCases = findings.some(({ setting }) => setting.case !== null);
  const sweptKeys = Object.keys(findings[0]?.setting.swept ?? {});
  const measures = keysOf(result.runs.map(({ records }) => records));
  const parameters = keysOf(findings.map(parametersOf)).filter((key) => !sweptKeys.includes(key));
  const allCuts = result.runs.flatMap(({ cuts }) => cuts);
  const bounded = keysOf(allCuts.map(({ bounds }) => bounds));
  const isPartial = result.done < result.total;

  const header = [
    ...['method', ...(hasCases ? ['case'] : []), ...sweptKeys, 'replicate'],
    ...measures,
    ...parameters,
    ...(allCuts.length > 0 ? ['cutShort'] : []),
    ...bounded.flatMap((measure) => [`${measure}AtLeast`, `${measure}AtMost`]),
    ...(isPartial ? ['note'] : []),
  ];

  function* rows(): Generator<Cell[]> {
    for (const finding of findings) {
      const { run, setting, label, swept } = finding;
      const names = [label, ...(hasCases ? [setting.case] : [])];
      const values = sweptKeys.map((key) => swept[key] ?? null);
      const own = parametersOf(finding);
      const cuts = new Map(run.cuts.map((cut) => [cut.replicate, cut]));
      for (let at = 0; at < run.replicates; at++) {
        const cut = cuts.get(at);
        yield [
          ...[...names, ...values, (run.numbers?.[at] ?? at) + 1],
          ...measures.map((measure) => run.records[measure]?.[at] ?? null),
          ...parameters.map((key) => own[key] ?? null),
          ...(allCuts.length > 0 ? [cut?.reason ?? null] : []),
          ...bounded.flatMap((measure): Cell[] => cut?.bounds[measure] ?? [null, null]),
          ...(isPartial ? [partialSentence(result)] : []),
        ];
      }
    }
  }
  return toCsv(header, rows());
}

export function replicateFiles(
  prepared: PreparedSetting,
  replicate: number,
  monitor: Monitor,
): ReplicateFiles {
  const { names, x, y, otherResponses, beta } = replicateData(prepared, replicate, monitor);
  function* rows(): Generator<number[]> {
    for (let i = 0; i < prepared.n; i++) {
      monitor(i / prepared.n);
      yield x.map((column) => column[i]);
    }
  }
  const responseCsv = (values: Float64Array): string =>
    toCsv(
      ['y'],
      Array.from(values, (value) => [value]),
    );
  const coefficients = names.map((name, j) => [name, beta[j]]);
  return {
    X: toCsv(names, rows()),
    y: responseCsv(y),
    ...Object.fromEntries(
      otherResponses.map(([form, values]) => [`y-${form}`, responseCsv(values)]),
    ),
    beta: toCsv(['variable', 'beta'], coefficients),
  };
}
