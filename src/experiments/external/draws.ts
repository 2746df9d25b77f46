/** The names by which an experiment's data sets are known to other programs. */
import { dataKey } from '../run/identity';
import type { PreparedSetting } from '../run/prepared-setting';

/** The letter keeps R, pandas and spreadsheets from reading a hash such as 12e4 as a number. */
export function shortId(key: string): string {
  return `d${key.slice(0, 12)}`;
}

/** What the ids of a setting's draws start with. Settings with the same data share it. */
export function seriesId(prepared: PreparedSetting): string {
  return shortId(dataKey(prepared));
}

/** `replicate` counts from 1. */
export function drawId(series: string, replicate: number): string {
  return `${series}-${replicate}`;
}

export function parseDrawId(id: string): { series: string; replicate: number } | undefined {
  const [, series, replicate] = /^(d[\da-f]{12})-([1-9]\d*)$/.exec(id) ?? [];
  return series === undefined ? undefined : { series, replicate: Number(replicate) };
}

/** Each series of draws among the settings, with the setting that has the most replicates of it. */
export function seriesOf(settings: readonly PreparedSetting[]): Map<string, PreparedSetting> {
  const series = new Map<string, PreparedSetting>();
  for (const prepared of settings) {
    const id = seriesId(prepared);
    if (prepared.setting.replicates > (series.get(id)?.setting.replicates ?? 0)) {
      series.set(id, prepared);
    }
  }
  return series;
}
