/** What a save does when the system refuses. Windows' refusals are injected. */
import fs from 'node:fs';
import promises from 'node:fs/promises';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { declareOutputs } from '../../../src/export/outputs';
import { checkTargets, writeFiles } from '../../../src/export/write';
import { InputError } from '../../../src/model/core/errors';
import { scratchFolder } from '../../support/files';

vi.mock('node:timers/promises', () => ({ setTimeout: async () => undefined }));
afterEach(() => vi.restoreAllMocks());

const systemError = (code) => Object.assign(new Error(code), { code, errno: -1 });

function folderWith(files = {}) {
  const root = scratchFolder(files);
  const at = (name) => path.join(root, name);
  return {
    root,
    at,
    read: (name) => fs.readFileSync(at(name), 'utf8'),
    check: (...names) =>
      checkTargets(
        names.map((name) => ({ path: at(name), root })),
        {},
      ),
    write: (content, names, options = {}) =>
      writeFiles(
        names.map((name) => ({ path: at(name), root, content })),
        options,
      ),
  };
}

/** Has one of the system's calls fail with whatever code `refusal` gives for its arguments. */
function refusing(call, refusal) {
  const real = promises[call];
  return vi.spyOn(promises, call).mockImplementation(async (...args) => {
    const code = refusal(...args);
    if (code) {
      throw systemError(code);
    }
    return real(...args);
  });
}

describe('before computing', () => {
  it.each(['a.csv', 'new/deeper/a.csv'])('finds that %s cannot be made', async (name) => {
    const { check } = folderWith();
    refusing('writeFile', () => 'EACCES');
    await expect(check(name)).rejects.toThrow(/Cannot write .*a\.csv: .*read-only/);
  });

  it('finds a file that another program has locked', async () => {
    const { check, write } = folderWith();
    await write('old', ['a.csv']);
    refusing('open', () => 'EBUSY');
    await expect(check('a.csv')).rejects.toThrow(/a\.csv: another program holds it open/);
  });

  it('leaves nothing behind', async () => {
    const { check, root } = folderWith();
    await check('a.csv', 'new/b.csv');
    expect(fs.readdirSync(root)).toEqual([]);
  });

  it.each([
    ['a.csv', 'here/a.csv'],
    ['new/a.csv', 'here/new/a.csv'],
    ['b.csv', 'B.csv'],
    ['\u00e9.csv', 'e\u0301.csv'],
    ['one.csv', 'hard.csv'],
    ['c.csv', 'c.csv/X.csv'],
    ['c.csv/X.csv', 'C.csv'],
  ])('finds that %s and %s cannot both be written', async (...names) => {
    const { check, at, root } = folderWith({ 'one.csv': '' });
    fs.symlinkSync(root, at('here'), 'junction');
    fs.linkSync(at('one.csv'), at('hard.csv'));
    await expect(check(...names)).rejects.toMatchObject({ code: 'output-twice' });
  });

  it("refuses another format's suffix, and takes one that promises nothing", async () => {
    const { at } = folderWith();
    const check = (name) => checkTargets([{ path: at(name), format: 'csv' }], {});
    for (const name of ['c.tex', 'c.XLSX', 'c.tsv', 'c.csv.gz']) {
      await expect(check(name)).rejects.toMatchObject({ code: 'output-suffix' });
    }
    await Promise.all(['c.CSV', 'c.txt', 'c', 'c-0.5'].map(check));
  });
});

describe('on Windows', () => {
  it.each(['EPERM', 'EBUSY', 'EACCES'])('waits out a scanner that causes %s', async (code) => {
    const { write, read } = folderWith();
    let refusals = 4;
    refusing('rename', () => refusals-- > 0 && code);
    await write('new', ['a.csv']);
    expect([read('a.csv'), refusals < 0]).toEqual(['new', true]);
  });

  it('says which files are new when one stays open, and can finish later', async () => {
    const { write, read, root } = folderWith();
    const names = ['a.csv', 'b.csv', 'c.csv'];
    await write('old', names);
    const viewer = refusing('rename', (_, to) => path.basename(to) === 'b.csv' && 'EBUSY');
    await expect(write('new', names)).rejects.toThrow(
      /b\.csv: another program holds it open.*New: a\.csv and c\.csv\. Not written: b\.csv\./,
    );
    expect(names.map(read)).toEqual(['new', 'old', 'new']);
    expect(fs.readdirSync(root)).toHaveLength(6);

    viewer.mockRestore();
    expect((await write('new', names)).map((file) => file.changed)).toEqual([false, true, false]);
  });

  it("writes where mkdir and the native realpath fail, as on a virtual drive's root", async () => {
    const { check, write, read } = folderWith();
    refusing('mkdir', () => 'EPERM');
    refusing('realpath', () => 'EISDIR');
    await check('a.csv');
    await write('new', ['a.csv']);
    expect(read('a.csv')).toBe('new');
  });
});

it.each([0, 1, 2])('a CSV is still ours if the process dies after %i renames', async (count) => {
  const { write, read } = folderWith();
  await write('old', ['a.csv']);
  let left = count;
  const death = refusing('rename', () => left-- <= 0 && 'EIO');
  await write('new', ['a.csv']).catch(() => undefined);
  expect(read('a.csv')).toBe(count < 2 ? 'old' : 'new');

  death.mockRestore();
  await write('newer', ['a.csv']);
  expect(read('.a.csv.lasso-lens').trim().split('\n')).toHaveLength(1);
});

it.runIf(process.platform !== 'win32').each([0o664, 0o600, 0o666])(
  'keeps mode %o',
  async (mode) => {
    const { write, at } = folderWith();
    await write('old', ['a.csv']);
    fs.chmodSync(at('a.csv'), mode);
    await write('new', ['a.csv']);
    expect(fs.statSync(at('a.csv')).mode & 0o777).toBe(mode);
  },
);

it('writes the other files when one cannot be made, and reports that one', async () => {
  const { at, root, read } = folderWith();
  const figure = () => Promise.reject(new InputError('Too many points.'));
  const outputs = [
    { path: at('a.tex'), root, figure },
    { path: at('b.csv'), root, text: (result) => result },
  ];
  const { files, failure } = await (await declareOutputs(outputs, {}))('numbers');
  expect(files).toEqual([{ path: at('b.csv'), changed: true }]);
  expect(read('b.csv')).toBe('numbers');
  expect(failure.message).toMatch(/^Too many points\..*New: b\.csv\. Not written: a\.tex\.$/);

  const inEditor = await declareOutputs(outputs, { throws: true });
  await expect(inEditor('numbers')).rejects.toThrow(/Too many points\. No file was changed/);
});
