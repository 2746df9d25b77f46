/** An experiment's numbers as CSV. */
import { findingsOf, type Results } from '../../experiments/results/findings';
import { toCsv } from '../../export/csv';
import { partialSentence } from '../../model/experiment/result';
import { parametersOf } from './summaries';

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
