import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { shellWord, withFlags } from '../../../src/cli/terms';
import { mention } from '../../../src/model/core/remedy';
import { withControls } from '../../../src/model/data/view-terms';

it.each([
  ['missing', 'drop-rows', '--missing drop-rows', '“Drop incomplete rows”'],
  ['header', true, '--header', '“Header”'],
  ['rowNames', false, '--no-row-names', '“Row labels: No”'],
  ['skipLast', 0, '--skip-last 0', '“Skip last rows: 0”'],
  ['exclude', 'false', '--exclude false', '“Exclude: false”'],
  ['lambdaScale', undefined, '--lambda-scale', '“lambda scale”'],
])('words %s = %s as a flag and as a control', (option, value, flag, control) => {
  const advice = { message: `Use ${mention(option, value)}.` };
  expect(withFlags(advice)).toBe(`Use ${flag}.`);
  expect(withControls(advice)).toBe(`Use ${control}.`);
});

it('adds the remedies that a message does not name, and leaves a user’s text alone', () => {
  const remedies = [
    { option: 'skipLast', value: 1, label: 'Leave it out' },
    { option: 'header', value: false, label: 'Read "--skip" as data' },
  ];
  expect(withControls({ message: `Try ${mention('skipLast')}.`, remedies })).toBe(
    'Try “Skip last rows”. To read "--skip" as data, use “Header: No”.',
  );
});

it.skipIf(process.platform === 'win32')('quotes a value so that a shell passes it on whole', () => {
  const words = ['', 'a b', '$HOME', "it's `x`", '"', 'a\\', '~', '*', 'a\nb', '#1', 'é;'];
  const printed = execFileSync('sh', ['-c', `printf '%s|' ${words.map(shellWord).join(' ')}`]);
  expect(String(printed)).toBe(`${words.join('|')}|`);
});
