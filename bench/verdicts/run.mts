/**
 * Counts the KKT check's errors: `npx tsx bench/verdicts/run.mts [SET] [SEED] [FOLDER]`.
 * It needs Rscript with glmnet, and python with scikit-learn. A FOLDER keeps their fits for next time.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { checkKkt } from '../../src/checks/kkt/check';
import { UNMONITORED } from '../../src/model/core/monitor';
import { type Case, casesOf } from './cases.mts';
import { FIRST_SEEDS, type Sample, samplesOf, type SetName } from './designs.mts';

const PEERS = { R: 'Rscript', py: 'python' };

const [name = 'fresh', seed, kept] = process.argv.slice(2);
if (!Object.hasOwn(FIRST_SEEDS, name)) {
  throw new Error(`There is no set "${name}". Choose from ${Object.keys(FIRST_SEEDS).join(', ')}.`);
}
const set = name as SetName;
const folder = kept ?? mkdtempSync(path.join(os.tmpdir(), 'lasso-lens-verdicts-'));
const fileOf = ({ name }: Sample): string => path.join(folder, name);

function runPeers(samples: Sample[]): void {
  mkdirSync(folder, { recursive: true });
  for (const sample of samples) {
    const { n, x, y, names } = sample.data;
    const row = (i: number): number[] => [
      y[i],
      sample.classes[i],
      ...names.map((_, j) => x[j * n + i]),
    ];
    writeFileSync(fileOf(sample), `${Array.from(y, (_, i) => row(i)).join('\n')}\n`);
  }
  for (const [suffix, program] of Object.entries(PEERS)) {
    const script = path.join(import.meta.dirname, '..', 'peers', `verdicts.${suffix}`);
    const files = samples.map(fileOf).filter((file) => !existsSync(`${file}.${suffix}.csv`));
    if (files.length > 0) {
      execFileSync(program, [script, ...files], { stdio: 'inherit' });
    }
  }
}

/** Prints each error, so that it can be looked into. */
function isMisjudged({ kind, isRight, data, fits, lambdas }: Case, sample: Sample): boolean {
  const stated = lambdas && { lambdas, scale: 'mean' as const };
  const { result, detail } = checkKkt({ data, fits, stated, given: {} }, UNMONITORED);
  const misjudged = (result.verdict === 'not-optimal') === isRight;
  if (misjudged) {
    const { shortfall, lambda } = result.fits[detail.index];
    const origin = lambdas ? 'stated' : 'inferred';
    console.error(`${sample.name}: ${kind}: ${shortfall ?? 'optimal'} at ${lambda}, ${origin}`);
  }
  return misjudged;
}

const samples = samplesOf(set, Number(seed ?? FIRST_SEEDS[set]));
runPeers(samples);
const counts = new Map<string, { isRight: boolean; checks: number; errors: number }>();
for (const sample of samples) {
  const files = Object.keys(PEERS).map((suffix) => `${fileOf(sample)}.${suffix}.csv`);
  for (const entry of casesOf(sample, files)) {
    const count = counts.get(entry.kind) ?? { isRight: entry.isRight, checks: 0, errors: 0 };
    count.checks++;
    count.errors += Number(isMisjudged(entry, sample));
    counts.set(entry.kind, count);
  }
}
if (!kept) {
  rmSync(folder, { recursive: true });
}

for (const isRight of [true, false]) {
  const rows = [...counts].filter(([, count]) => count.isRight === isRight).sort();
  const heading = isRight
    ? 'right fits | checks | called not optimal'
    : 'wrong fits | checks | passed';
  console.log(`\n| ${heading} |\n| --- | ---: | ---: |`);
  rows.forEach(([kind, { checks, errors }]) => console.log(`| ${kind} | ${checks} | ${errors} |`));
}
