import fs from 'node:fs';
import promises from 'node:fs/promises';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { declareOutputs } from '../../../src/export/outputs';
import { render } from '../../../src/export/render';
import { checkTargets, writeFiles } from '../../../src/export/write';
import { FILE_FORMATS } from '../../../src/model/figure/export';
import { scratchFolder } from '../../support/files';
import { figureOf, line } from './samples';

const version = (n: number) => figureOf({ series: [line('a', [0, 1], [0, n])] });
const refusal = (code: string, message = /./) => ({
  name: 'InputError',
  code,
  message: expect.stringMatching(message),
});

function workspace(files = {}) {
  const root = scratchFolder(files);
  const at = (name: string) => path.join(root, name);
  return {
    root,
    at,
    read: (name: string) => fs.readFileSync(at(name), 'latin1'),
    write: (names: string[], options: { root?: string } = {}) =>
      writeFiles(
        names.map((name) => ({ path: at(name), root: options.root ?? root, content: 'new' })),
        options,
      ),
    draw: async (name: string, n: number, options = {}) =>
      (await declareOutputs([{ figure: version, path: at(name), root }], { render, ...options }))(
        n,
      ),
  };
}

afterEach(() => vi.restoreAllMocks());

describe.each(FILE_FORMATS)('a .%s file', (format) => {
  const name = `figures/a.${format}`;

  it('is replaced while it is ours, even in a clone, and left alone when the same', async () => {
    const first = workspace();
    await first.draw(name, 1);
    const clone = workspace({ figures: { copy: first.at('figures') } });
    if (format !== 'pdf') {
      // As git checks text out on Windows.
      for (const file of fs.readdirSync(clone.at('figures')).map((entry) => `figures/${entry}`)) {
        fs.writeFileSync(clone.at(file), clone.read(file).replaceAll('\n', '\r\n'), 'latin1');
      }
    }
    const { ino } = fs.statSync(clone.at(name));
    expect((await clone.draw(name, 1)).files[0].changed).toBe(false);
    expect(fs.statSync(clone.at(name)).ino).toBe(ino);
    expect((await clone.draw(name, 2)).files[0].changed).toBe(true);
    expect(clone.read(name)).not.toBe(first.read(name));
    expect(fs.readdirSync(clone.at('figures'))).toHaveLength(format === 'csv' ? 2 : 1);
  });

  it('needs force once somebody has changed it', async () => {
    const { draw, at, read } = workspace();
    await draw(name, 1);
    const edited = read(name).replace('1', '7');
    fs.writeFileSync(at(name), edited, 'latin1');
    await expect(draw(name, 2)).rejects.toMatchObject({
      code: 'output-exists',
      remedies: [{ option: 'force', value: true }],
    });
    expect(read(name)).toBe(edited);
    await draw(name, 2, { force: true });
    await draw(name, 3);
  });
});

describe('writing', () => {
  it('writes nothing if one file is refused, and can tell beforehand', async () => {
    const { root, write, at } = workspace({ 'mine.csv': 'mine' });
    await expect(write(['a/b.csv', 'mine.csv'])).rejects.toMatchObject(refusal('output-exists'));
    await expect(checkTargets([{ path: at('mine.csv') }], {})).rejects.toMatchObject(
      refusal('output-exists'),
    );
    await expect(write(['a.csv', 'x/../A.csv'])).rejects.toThrow(/Two outputs/);
    expect(fs.readdirSync(root)).toEqual(['mine.csv']);
  });

  it('never replaces an input, under any of its names', async () => {
    const { write, at, read } = workspace({ 'data/x.csv': 'data' });
    fs.linkSync(at('data/x.csv'), at('hard.csv'));
    fs.symlinkSync(at('data'), at('linked'), 'junction');
    for (const name of ['data/x.csv', 'hard.csv', 'linked/x.csv']) {
      const attempt = write([name], { force: true, inputs: [at('data/x.csv')] });
      await expect(attempt).rejects.toMatchObject(refusal('output-is-input'));
    }
    expect(read('data/x.csv')).toBe('data');
  });

  it('stays inside the root, through links too', async () => {
    const { write, at, read } = workspace({ 'work/real/keep': '', 'work-2/keep': '' });
    const options = { root: at('work'), force: true };
    fs.symlinkSync(at('work-2'), at('work/out'), 'junction');
    fs.symlinkSync(at('nowhere'), at('work/dangling'), 'junction');
    fs.symlinkSync(at('work/real'), at('work/in'), 'junction');
    for (const name of ['a.csv', 'work-2/a.csv', 'work/out/new/a.csv', 'work/dangling/a.csv']) {
      await expect(write([name], options)).rejects.toMatchObject(refusal('output-outside'));
    }
    expect(fs.readdirSync(at('work-2'))).toEqual(['keep']);

    await write(['work/in/a.csv', 'work/..b.csv'], options);
    expect(read('work/real/a.csv')).toBe('new');
  });

  it("does not write through a link that stands in the hash's place", async () => {
    const { write, at, read } = workspace({ 'notes.txt': 'notes' });
    fs.linkSync(at('notes.txt'), at('.a.csv.lasso-lens'));
    await write(['a.csv']);
    expect(read('notes.txt')).toBe('notes');
  });

  it('names a folder that stands in the way, and a file that does', async () => {
    const { write } = workspace({ 'a.csv/keep': '', plain: '' });
    await expect(write(['a.csv'], { force: true })).rejects.toThrow(/a\.csv: it is a folder/);
    await expect(write(['plain/b.csv'])).rejects.toThrow(/is a file, not a folder/);
  });

  it.each([
    ['ENOSPC', /b\.csv: the disk is full/],
    ['EACCES', /b\.csv: .*read-only/],
    ['EROFS', /b\.csv: .*read-only/],
  ])('leaves every old file, and no litter, on %s half way', async (code, message) => {
    const { root, write, read } = workspace({ 'a.csv': 'old', 'b.csv': 'old' });
    const { writeFile } = promises;
    vi.spyOn(promises, 'writeFile')
      .mockImplementationOnce(writeFile)
      .mockImplementationOnce(async (file) => {
        await writeFile(file, 'n');
        throw Object.assign(new Error(code), { code, errno: -1 });
      });
    const attempt = write(['a.csv', 'b.csv'], { force: true, sidecar: false });
    await expect(attempt).rejects.toMatchObject(refusal('output-unwritable', message));
    expect(fs.readdirSync(root).map(read)).toEqual(['old', 'old']);
  });
});
