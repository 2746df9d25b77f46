import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ChoiceStore } from '../../../src/editor/choices/store';
import { InputError, problemOf } from '../../../src/model/core/errors';
import { settingAside, summariseSettingAside } from '../../../src/model/view/set-aside';
import { typedLength, typedNumber } from '../../../src/model/view/typed-text';
import { scratchFolder } from '../../support/files';

/** Holds JSON, as the editor's does. A reload is a new store on the same storage. */
function editorStorage() {
  const storage = {
    text: undefined,
    get: (_, fallback) => (storage.text ? JSON.parse(storage.text) : fallback),
    update: async (_, value) => void (storage.text = JSON.stringify(value)),
  };
  return storage;
}

describe('the store of choices', () => {
  it('follows a renamed folder, in the files that choices name too', () => {
    const storage = editorStorage();
    const [from, to, alike] = ['study', 'paper', 'study2'].map((name) => path.resolve(name));
    const store = new ChoiceStore(storage);
    store.remember(path.join(from, 'a.csv'), 'truth', path.join(from, 'beta.csv'));
    store.remember(path.join(alike, 'a.csv'), 'truth', path.join(from, 'beta.csv'));
    store.rename(from, to);

    const reloaded = new ChoiceStore(storage);
    const moved = { truth: path.join(to, 'beta.csv') };
    expect([from, to, alike].map((each) => reloaded.recall(path.join(each, 'a.csv')))).toEqual([
      {},
      moved,
      moved,
    ]);
  });

  it('finds a file that was moved in a terminal, and gives nothing to a new one', () => {
    const folder = scratchFolder();
    const at = (name) => path.join(folder, name);
    mkdirSync(at('old'));
    ['old/a.csv', 'old/beta.csv'].forEach((name) => writeFileSync(at(name), 'x'));
    const store = new ChoiceStore(editorStorage());
    store.remember(at('old/a.csv'), 'truth', at('old/beta.csv'));

    renameSync(at('old'), at('new'));
    expect(store.recall(at('new/a.csv'))).toEqual({ truth: at('new/beta.csv') });
    writeFileSync(at('other.csv'), 'x');
    rmSync(at('new/a.csv'));
    expect(store.recall(at('other.csv'))).toEqual({});
  });

  it('loses nothing when the storage gives back an earlier write, or another window writes', () => {
    const storage = editorStorage();
    const [one, other] = [new ChoiceStore(storage), new ChoiceStore(storage)];
    one.remember('a', 'first', 1);
    const earlier = storage.text;
    one.remember('a', 'second', 2);
    storage.text = earlier;
    other.remember('b', 'first', 4);
    one.remember('a', 'third', 3);

    const reloaded = new ChoiceStore(storage);
    expect(reloaded.recall('a')).toEqual({ first: 1, second: 2, third: 3 });
    expect(reloaded.recall('b')).toEqual({ first: 4 });
  });

  it('agrees with a plain record through any edits, renames and reloads', () => {
    const files = ['a', 'b', 'c'].map((name) => path.resolve('absent', name));
    const file = fc.constantFrom(...files);
    const kind = fc.constantFrom('edit', 'edit', 'rename', 'reload');
    const step = fc.tuple(kind, file, file, fc.nat(2), fc.option(fc.nat(), { nil: undefined }));

    const property = fc.property(fc.array(step, { minLength: 5, maxLength: 30 }), (steps) => {
      const storage = editorStorage();
      let store = new ChoiceStore(storage);
      const record = {};
      for (const [what, from, to, key, value] of steps) {
        if (what === 'edit') {
          store.remember(from, String(key), value);
          record[from] = { ...record[from], [key]: value };
        } else if (what === 'reload') {
          store = new ChoiceStore(storage);
        } else if (record[from] && from !== to) {
          store.rename(from, to);
          [record[to], record[from]] = [record[from], undefined];
        }
        expect(files.map((each) => store.recall(each))).toEqual(files.map((f) => record[f] ?? {}));
      }
    });
    fc.assert(property, { seed: 17, numRuns: 300 });
  });
});

describe('a choice that no longer applies', () => {
  const gone = (option, item) =>
    new InputError('No.', { inapplicable: { option, item, reason: `There is no ${item}` } });

  it('is set aside alone, with a word', async () => {
    const options = { exclude: ['age', 'sex', 'bmi'], response: 'y' };
    const { applied, setAside } = await settingAside(options, async ({ exclude }) => {
      const missing = exclude.find((name) => name !== 'sex');
      if (missing) {
        throw gone('exclude', missing);
      }
    });
    expect(applied).toEqual({ exclude: ['sex'], response: 'y' });
    expect(setAside.map(({ message }) => message)).toEqual([
      'There is no age, so that choice is set aside.',
      'There is no bmi, so that choice is set aside.',
    ]);
  });

  it('is set aside too when a summary gives it as its problem', async () => {
    const source = { path: 'a.csv', exclude: ['age', 'sex'] };
    const { value, applied } = await summariseSettingAside(source, async ({ exclude }) => ({
      problem: exclude.includes('age') ? problemOf(gone('exclude', 'age')) : null,
    }));
    expect(applied).toEqual({ path: 'a.csv', exclude: ['sex'] });
    expect(value.problem).toBeNull();
  });

  it('stays an error when it is not among the options', async () => {
    await expect(settingAside({ a: 1 }, () => Promise.reject(gone('b')))).rejects.toThrow('No.');
  });
});

it('reads typed numbers and lengths, and guesses at no comma', () => {
  const counts = ['20,000', '1 000 000', '2e4', '20,00', '0,500', '0x10', ''];
  expect(counts.map((text) => typedNumber(text, true))).toEqual([
    2e4,
    1e6,
    2e4,
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
  expect(['1,500', ' −.5 '].map((text) => typedNumber(text))).toEqual([NaN, -0.5]);
  expect(['85MM', '120', ' 3.5 In'].map(typedLength)).toEqual(['85mm', '120mm', '3.5 in']);
});
