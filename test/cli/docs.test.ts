/** The manual's examples are run as they are printed, from a copy of examples/. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { ROOT, scratchFolder } from '../support/files';

const read = (file) => readFileSync(path.join(ROOT, file), 'utf8');
const pages = ['.', 'docs']
  .flatMap((folder) => readdirSync(path.join(ROOT, folder)).map((name) => path.join(folder, name)))
  .filter((file) => file.endsWith('.md'))
  .map((file) => ({ file, text: read(file) }));

function blocks(text, language) {
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
}

/** A command's arguments, without their quotes, as far as a comment, pipe or redirection. */
function argumentsOf(line) {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g);
  const end = words.findIndex((word) => /^[#|>]/.test(word));
  return words
    .slice(1, end < 0 ? undefined : end)
    .map((word) => word.replace(/(["'])(.*?)\1/g, '$2'));
}

describe.each(pages)('$file', ({ file, text }) => {
  const cwd = scratchFolder({ '.': { copy: path.join(ROOT, 'examples') } });
  const commands = blocks(text, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', ' ').split('\n'))
    .filter((line) => line.startsWith('lasso-lens '));

  test.each(blocks(text, 'jsonc'))('experiment %# runs', (experiment) => {
    writeFileSync(path.join(cwd, 'from-docs.lasso.json'), experiment);
    const outcome = runCli(['run', 'from-docs.lasso.json', '--no-outputs'], { cwd });
    expect(outcome).toMatchObject({ status: 0, stderr: '' });
  });

  test.each(commands)('%s', (line) => {
    expect(runCli(argumentsOf(line), { cwd })).toMatchObject({ status: 0, stderr: '' });
  });

  // PowerShell takes an unquoted a,b for an array, which npm's shim passes on as "a b".
  test.each(commands.filter((line) => /^[^"'#]*,/.test(line)))('in PowerShell: %s', (line) => {
    const answer = (args) => ({
      ...runJson(args, { cwd }),
      timings: null,
      files: null,
      outputs: null,
    });
    const args = argumentsOf(line);
    expect(answer(args.map((word) => word.replaceAll(',', ' ')))).toEqual(answer(args));
  });

  test('links only to files that exist', () => {
    const targets = [...text.matchAll(/\]\((?!\w+:)([^)#\s]+)/g)].map((link) => link[1]);
    const folder = path.join(ROOT, path.dirname(file));
    expect(targets.filter((target) => !existsSync(path.join(folder, target)))).toEqual([]);
  });
});
