import assert from 'node:assert/strict';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as vscode from 'vscode';
import { workspaceFile } from './helpers';

/** Compiled code accounts for 0.6 MB. Keeping each run's result would add about 4 MB. */
const MOST_GROWTH_MB = 1.5;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/**
 * What the host's own thread holds, in megabytes. V8 frees dead buffers in the background after a
 * collection, and counts megabytes of them until then. The next collection waits for that to end.
 */
function heldMemory() {
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** Each seed is a new simulation, which no cache can answer. Gives the numbers that it wrote. */
async function runWithSeed(seed: number) {
  const file = workspaceFile('repeated.lasso.json');
  const experiment = {
    version: 1,
    design: { kind: 'gaussian', n: 60, p: 60 },
    signal: { k: 12, effects: [{ value: 4, weight: 1 }] },
    sigma: 1,
    replicates: 10,
    seed,
    plots: [{ id: 'paths', kind: 'paths', outputs: ['repeated.csv'] }],
  };
  await vscode.workspace.fs.writeFile(file, Buffer.from(JSON.stringify(experiment)));
  await vscode.commands.executeCommand('lassoLens.experiment.exportFigures', file);
  return String(await vscode.workspace.fs.readFile(workspaceFile('repeated.csv')));
}

it("two hundred runs in a row do not grow the host's memory", async function () {
  this.timeout(400_000);
  let previous = '';
  let before = 0;
  for (let seed = 1; seed <= 220; seed++) {
    const written = await runWithSeed(seed);
    assert.ok(written !== previous, `Seed ${seed} wrote the numbers of the seed before.`);
    previous = written;
    before = seed === 20 ? heldMemory() : before;
  }
  const growth = heldMemory() - before;
  assert.ok(growth < MOST_GROWTH_MB, `The host grew by ${growth.toFixed(1)} MB.`);
});
