/** An experiment's data sets as CSV, for other programs. */
import type { ListedDraw } from '../../experiments/external/listing';
import { countedGroups, type PreparedSetting } from '../../experiments/run/prepared-setting';
import { replicateData } from '../../experiments/sampling/replicate-data';
import { pathOf } from '../../experiments/spec/setting';
import { toCsv } from '../../export/csv';
import type { Monitor } from '../../model/core/monitor';

/** CSV texts by the stems of their files, as commands read them: `X`, `--response-file y`, `--truth beta`. */
export type ReplicateFiles = Record<string, string>;

/** Finite numbers need no quoting, and joining them is several times quicker than `toCsv`. */
function numbersCsv(names: string[], columns: Float64Array[], monitor: Monitor): string {
  const rows = columns[0].length;
  const lines = Array.from({ length: rows }, (_, i) => {
    monitor(i / rows);
    return columns.map((column) => column[i]).join();
  });
  return `${toCsv(names, [])}${lines.join('\n')}\n`;
}

function betaCsv(names: string[], beta: Float64Array): string {
  return toCsv(
    ['variable', 'beta'],
    names.map((name, j) => [name, beta[j]]),
  );
}

/** As `--groups` reads it. Nothing where discoveries are single columns. */
function groupsCsv(prepared: PreparedSetting, names: string[]): string | undefined {
  const groupOf = countedGroups(prepared);
  return (
    groupOf &&
    toCsv(
      ['name', 'group'],
      names.map((name, j) => [name, groupOf[j] + 1]),
    )
  );
}

/** One replicate, from 1, with every form of y that a method is fitted to. */
export function replicateFiles(
  prepared: PreparedSetting,
  replicate: number,
  monitor: Monitor,
): ReplicateFiles {
  const { names, x, y, otherResponses, beta } = replicateData(prepared, replicate, monitor);
  const responseCsv = (values: Float64Array): string => numbersCsv(['y'], [values], monitor);
  const groups = groupsCsv(prepared, names);
  return {
    X: numbersCsv(names, x, monitor),
    y: responseCsv(y),
    ...Object.fromEntries(
      otherResponses.map(([form, values]) => [`y-${form}`, responseCsv(values)]),
    ),
    beta: betaCsv(names, beta),
    ...(groups && { groups }),
  };
}

/** A draw's files. Its y is the setting's own response, whatever the methods are. */
export function drawFiles(
  { prepared, replicate, paths, writesX, writesGroups }: ListedDraw,
  monitor: Monitor,
): { path: string; content: Uint8Array }[] {
  const forms = [prepared.setting.response];
  const { names, x, y, beta } = replicateData(prepared, replicate, monitor, forms);
  const groups = writesGroups && groupsCsv(prepared, names);
  const texts = [
    ...(writesX ? [[paths.x, numbersCsv(names, x, monitor)]] : []),
    [paths.y, numbersCsv(['y'], [y], monitor)],
    [paths.beta, betaCsv(names, beta)],
    ...(groups && paths.groups ? [[paths.groups, groups]] : []),
  ];
  return texts.map(([path, text]) => ({ path, content: new TextEncoder().encode(text) }));
}

/** A row for each draw: its id, its files, and where it stands in the experiment. */
export function drawsCsv(draws: ListedDraw[]): string {
  const { setting } = draws[0].prepared;
  const hasCases = setting.case !== null;
  const sweptKeys = Object.keys(setting.swept).filter(
    (key) => !['methods', 'sigma'].includes(String(pathOf(key)[0])),
  );
  const hasGroups = draws.some(({ paths }) => paths.groups);
  const files = ['x', 'y', 'beta', ...(hasGroups ? ['groups' as const] : [])] as const;
  const header = ['draw', ...files, ...(hasCases ? ['case'] : []), ...sweptKeys];
  return toCsv(
    [...header, 'replicate', 'n', 'p', 'sigma'],
    draws.map(({ id, paths, replicate, prepared }) => [
      id,
      ...files.map((file) => paths[file] ?? null),
      ...(hasCases ? [prepared.setting.case] : []),
      ...sweptKeys.map((key) => prepared.setting.swept[key]),
      ...[replicate, prepared.n, prepared.p],
      prepared.setting.response === 'linear' ? prepared.setting.sigma : null,
    ]),
  );
}
