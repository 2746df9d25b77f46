/** The manual's examples are run as they are printed, from a copy of examples/. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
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

function commandsOf(block) {
  return block
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter((line) => line.startsWith('lasso-lens '));
}

const squeezed = (text) => text.replace(/\s+/g, ' ').trim();

/** An `output` block quotes the last command above it. A line of "…" stands for what is left out. */
function quotedPassages(text) {
  return new Map(
    [...text.matchAll(/^```output\n(.*?)^```/gms)].map((block) => [
      blocks(text.slice(0, block.index), 'sh').flatMap(commandsOf).at(-1),
      block[1].split(/^…$/m).map(squeezed),
    ]),
  );
}

/** The anchors that GitHub and VS Code give to a page's headings. */
function anchorsOf(text) {
  return [...text.matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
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
  const commands = blocks(text, 'sh').flatMap(commandsOf);
  const quoted = quotedPassages(text);

  test.each(blocks(text, 'jsonc'))('experiment %# runs', (experiment) => {
    writeFileSync(path.join(cwd, 'from-docs.lasso.json'), experiment);
    const outcome = runCli(['run', 'from-docs.lasso.json', '--no-outputs'], { cwd });
    expect(outcome).toMatchObject({ status: 0, stderr: '' });
  });

  test.each(commands)('%s', (line) => {
    const outcome = runCli(argumentsOf(line), { cwd });
    expect(outcome).toMatchObject({ status: 0, stderr: '' });
    for (const passage of quoted.get(line) ?? []) {
      expect(squeezed(outcome.stdout)).toContain(passage);
    }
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

  test('links only to headings that exist', () => {
    const broken = [...text.matchAll(/\]\((?!\w+:)([^)#\s]*)#([^)]+)\)/g)].filter(
      ([, page, anchor]) =>
        !anchorsOf(page ? read(path.join(path.dirname(file), page)) : text).includes(anchor),
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the README, which is the manual's front page, lists every page", () => {
  const listed = [...read('README.md').matchAll(/\| \[.*?\]\(docs\/(.*?)\)/g)];
  expect(listed.map(([, name]) => `docs${path.sep}${name}`).sort()).toEqual(
    pages
      .map(({ file }) => file)
      .filter((file) => file.startsWith('docs'))
      .sort(),
  );
});

test('the experiment that the guide prints is the one that it runs', () => {
  const [printed] = blocks(read('docs/guide-paper.md'), 'jsonc');
  expect(parse(printed)).toEqual(parse(read('examples/study.lasso.json')));
});

test('the commands that install a release name this version', () => {
  const named = pages.flatMap(({ text }) => [...text.matchAll(/lasso-lens-(\d[\d.]*\d)/g)]);
  expect(new Set(named.map(([, number]) => number))).toEqual(new Set([version]));
});
