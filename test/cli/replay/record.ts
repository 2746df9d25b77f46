/**
 * `npm run record -- NAME…` records these cases from dist/, and prints what changed. It is for a
 * new case, or for one whose recorded answer was wrong. `--cli FILE` records from another build.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { cliPath } from '../../support/cli';
import { answerOf, differences, recordFile, recordOf } from './answers';
import { CASES } from './cases';

const { values, positionals: names } = parseArgs({
  options: { cli: { type: 'string' } },
  allowPositionals: true,
});
if (names.length === 0 || !names.every((name) => name in CASES)) {
  console.error(`Name the cases to record, from: ${Object.keys(CASES).join(' ')}`);
  process.exit(2);
}

for (const name of names) {
  const file = recordFile(name);
  const answer = answerOf(CASES[name], path.resolve(values.cli ?? cliPath()));
  if (existsSync(file)) {
    differences(JSON.parse(readFileSync(file, 'utf8')), answer, name).forEach((line) =>
      console.log(line),
    );
  }
  const lines = Object.entries(recordOf(answer)).map(
    ([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`,
  );
  writeFileSync(file, `{\n${lines.join(',\n')}\n}\n`);
}
