/** What plots and tables have in common: an id, a choice of cases and methods, and files to write. */
import path from 'node:path';
import * as z from 'zod';
import { namesFor } from '../methods';
import { KeyError, type KeyPath, suggestion } from './issue';
import type { Picks, Setting } from './setting';

export const idSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,79}$/, 'must be a short name of letters, digits, - and _');

export function checkPicks(picks: Picks, at: KeyPath, settings: Setting[]): void {
  const known = {
    cases: [...new Set(settings.flatMap((setting) => setting.case ?? []))],
    methods: [...new Set(settings.flatMap(({ methods }) => methods.flatMap(namesFor)))],
  };
  for (const key of ['cases', 'methods'] as const) {
    picks[key]?.forEach((name, index) => {
      if (!known[key].includes(name)) {
        const message = `"${name}" is not among the experiment's ${key}.${suggestion(name, known[key])}`;
        throw new KeyError([...at, key, index], message);
      }
    });
  }
}

/** All the `outputs` of one experiment, of which no two may be one file. */
export class OutputPaths {
  private readonly taken = new Set<string>();

  constructor(private readonly folder: string) {}

  /** As absolute paths. `at` is the plot or table that lists them. */
  resolve(outputs: string[] | undefined, at: KeyPath, formats: readonly string[]): string[] {
    const suffixes = formats.map((format) => `.${format}`);
    return (outputs ?? []).map((output, index) => {
      const absolute = path.resolve(this.folder, output);
      const place = [...at, 'outputs', index];
      if (!suffixes.some((suffix) => output.toLowerCase().endsWith(suffix))) {
        const choice = `${suffixes.slice(0, -1).join(', ')} or ${suffixes.at(-1)}`;
        throw new KeyError(place, `"${output}" must end in ${choice}.`);
      }
      // Names that differ only in letter case are one file on Windows and macOS.
      if (this.taken.has(absolute.toLowerCase())) {
        throw new KeyError(place, `"${output}" would be written twice. Rename one.`);
      }
      this.taken.add(absolute.toLowerCase());
      return absolute;
    });
  }
}
