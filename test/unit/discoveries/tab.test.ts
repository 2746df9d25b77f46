/** The Discoveries tab without its page: the host's answers, and what the page makes of them. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { inPieces } from '../../../src/editor/discoveries/in-pieces';
import { serveDiscoveries } from '../../../src/editor/discoveries/serve';
import { gatherCalibration, gatherDiscoveries } from '../../../src/jobs/discoveries/gather';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { isQuick, optionsOf, withOptions } from '../../../src/model/discoveries/choices';
import { discoveriesAt } from '../../../src/model/discoveries/list';
import { replicatesSince, withDraws, withReplicates } from '../../../src/model/discoveries/pieces';
import { markPartial } from '../../../src/reports/discoveries/partial';
import { discoveryReport } from '../../../src/reports/discoveries/report';
import { example, scratchFolder } from '../../support/files';

const dialog = vi.hoisted(() => ({ answer: undefined }));
vi.mock('vscode', () => ({
  Uri: { file: (fsPath) => ({ fsPath, scheme: 'file' }), joinPath: (uri) => uri },
  window: {
    showSaveDialog: async () => dialog.answer && { fsPath: dialog.answer, scheme: 'file' },
    showWarningMessage: async () => undefined,
  },
  extensions: { all: [] },
  workspace: { getWorkspaceFolder: () => undefined, asRelativePath: (file) => path.basename(file) },
}));
afterEach(() => vi.useRealTimers());

const source = { path: example('diabetes.csv') };
const planOf = (options) => inThreadRunner.run('discoveries.plan', { source, ...options });
const resultOf = async (options) => gatherDiscoveries(inThreadRunner, await planOf(options));

function openTab(inputs = [source.path]) {
  let handlers;
  const pieces = [];
  serveDiscoveries({
    host: { runner: inThreadRunner },
    uri: { fsPath: source.path, scheme: 'file' },
    inputs,
    track: (_slot, _files, work) => work(),
    view: { serve: (given) => ((handlers = given), (_name, { piece }) => pieces.push(piece)) },
  });
  const ask = async (name, params) =>
    handlers[name](params, { signal: new AbortController().signal, onProgress: vi.fn() });

  async function assemble(name, params, join) {
    const last = await ask(name, params);
    return [...pieces.splice(0), last].reduce((whole, piece) => join(piece, whole), undefined);
  }
  return {
    ask,
    run: (options) => assemble('discoveriesRun', { request: { source, ...options } }, withDraws),
    calibrate: (options, replicates) =>
      assemble(
        'discoveriesCalibrate',
        { request: { source, ...options }, replicates },
        withReplicates,
      ),
  };
}

test.each(['bh', 'knockoffs', 'stability'])('%s: the pieces make the whole', async (procedure) => {
  const tab = openTab();
  const options = { procedure, seed: 3, ...(procedure !== 'bh' && { draws: 4 }) };
  const plan = await planOf(options);
  expect(await tab.run(options)).toEqual(await gatherDiscoveries(inThreadRunner, plan));
  expect(await tab.calibrate(options, 4)).toEqual(
    await gatherCalibration(inThreadRunner, plan, { replicates: 4 }),
  );
  await expect(tab.calibrate({ ...options, seed: 4 }, 4)).rejects.toThrow('Cancelled');
});

test('at any pace, each replicate is sent once, in order, and nothing follows the answer', async () => {
  vi.useFakeTimers();
  const pauses = fc.array(fc.nat(600), { minLength: 1, maxLength: 30 });
  const property = fc.asyncProperty(pauses, async (waits) => {
    const upTo = (count) => ({ signals: 1, explained: 0.5, replicates: [...Array(count).keys()] });
    const sent = [];
    async function gather(onPartial) {
      waits.forEach((wait, k) => (onPartial(upTo(k + 1)), vi.advanceTimersByTime(wait)));
      return upTo(waits.length);
    }
    const last = await inPieces(gather, replicatesSince, (piece) => sent.push(piece));
    expect(vi.getTimerCount()).toBe(0);
    expect(sent.length).toBeLessThanOrEqual(1 + waits.reduce((a, b) => a + b) / 250);
    expect([...sent, last].flatMap((piece) => piece.replicates)).toEqual([...waits.keys()]);
  });
  await fc.assert(property, { seed: 1 });
});

test('each procedure keeps its options, and none reaches one that has no use for it', async () => {
  let choices = withOptions({ cv: 5 }, 'model-x', { derandomize: true });
  choices = withOptions(choices, 'stability', { draws: 7 });
  expect(optionsOf({ ...choices, procedure: 'stability' })).toEqual({
    procedure: 'stability',
    draws: 7,
    cv: 5,
  });
  expect(optionsOf({ ...choices, folds: 'f.csv' }, 'bh')).toEqual({ folds: 'f.csv' });

  // The automatic choice is Benjamini–Hochberg here.
  expect(optionsOf(choices).derandomize).toBe(true);
  expect(await openTab().run(optionsOf(choices))).toEqual(await resultOf({ cv: 5 }));
});

test('only work of seconds starts unasked', () => {
  const shape = (n, p) => ({ n, p, responseLevels: null });
  expect(isQuick({}, shape(71, 4088))).toBe(true);
  expect(isQuick({}, shape(3000, 230))).toBe(true);
  expect(isQuick({}, { ...shape(3000, 230), responseLevels: ['no', 'yes'] })).toBe(false);
  expect(isQuick({}, shape(1000, 5000))).toBe(false);
  expect(isQuick(withOptions({}, 'model-x', { draws: 500 }), shape(71, 4088))).toBe(false);
});

test('a partial report says how much there is, and whether its list can still change', async () => {
  function reportOf(result, draws, replicates = 0) {
    const evidence = { ...result.evidence, draws: result.evidence.draws.slice(0, draws) };
    const list = discoveriesAt({ ...result, evidence }, 0.3);
    return markPartial(discoveryReport({ ...result, evidence }, 0.3), list, replicates);
  }
  const stability = await resultOf({ procedure: 'stability', draws: 6 });
  expect(reportOf(stability, 2).headline).toMatch(/^Provisional, from 2 of 6 splits\. At/);
  expect(reportOf(stability, 2).figures[0].description).toContain('2 of 6 splits');
  expect(reportOf(stability, 6)).toEqual(discoveryReport(stability, 0.3));

  const knockoffs = await resultOf({ procedure: 'knockoffs', draws: 6 });
  expect(reportOf(knockoffs, 2).headline).toBe(reportOf(knockoffs, 6).headline);
  expect(reportOf(knockoffs, 2).facts.at(-1)[1]).toMatch(/^2 of 6 draws.*not the list/);

  const calibration = await gatherCalibration(inThreadRunner, await planOf({}), { replicates: 3 });
  const calibrated = { ...(await resultOf({})), calibration };
  expect(reportOf(calibrated, 1, 100).headline).toMatch(/only 3 of 100 replicates\.$/);
  expect(reportOf(calibrated, 1, 3)).toEqual(discoveryReport(calibrated, 0.3));
});

test('saving replaces neither an input nor a file that the dialog did not name', async () => {
  const folder = scratchFolder({ 'data.csv': 'mine', 'old-figure.svg': 'mine', notes: 'mine' });
  const tab = openTab([path.join(folder, 'data.csv')]);
  const result = await tab.run({});
  const save = (name, request, params) => {
    dialog.answer = name && path.join(folder, name);
    return tab.ask(request, params);
  };
  const saveReport = (name) =>
    save(name, 'discoveriesSaveReport', { report: discoveryReport(result, 0.1), suffix: 'md' });

  expect(await saveReport(undefined)).toBe('');
  await expect(saveReport('notes.tex')).rejects.toThrow('.md');
  await expect(saveReport('old.md')).rejects.toThrow('Cancelled');
  await expect(
    save('data.csv', 'discoveriesSaveVariables', discoveriesAt(result, 0.1)),
  ).rejects.toThrow('is an input');
  const contents = readdirSync(folder).map((name) => readFileSync(path.join(folder, name), 'utf8'));
  expect(contents).toEqual(['mine', 'mine', 'mine']);

  expect(await saveReport('new.md')).toBe('Saved new.md and new-figure.svg.');
  expect(await saveReport('new.md')).toBe('Saved new.md and new-figure.svg.');
});
