import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** The licences of the packages that these bundled files come from, each distinct text once. */
export function licencesOf(files: string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const packagesByText = new Map<string, string[]>();

  for (const folder of [...folders].sort()) {
    const read = (file: string): string => readFileSync(path.join(folder, file), 'utf8').trim();
    const { name, license } = JSON.parse(read('package.json'));
    const documents = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const text = documents.map(read).join('\n\n') || `Licence: ${license}`;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), name]);
  }

  return [...packagesByText]
    .map(([text, names]) => `${names.join('\n')}\n\n${text}\n`)
    .join(`\n${'-'.repeat(80)}\n\n`);
}
