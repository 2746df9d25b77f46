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
import { isMostlyUndecided } from '../../src/reports/checks/kkt-headline';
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

const OUTCOMES = ['close', 'undecided', 'not optimal'] as const;
type Outcome = (typeof OUTCOMES)[number];

/** What the headline leads with. Each error is printed, so that it can be looked into. */
function outcomeOf({ kind, isRight, data, fits, lambdas }: Case, sample: Sample): Outcome {
  const stated = lambdas && { lambdas, scale: 'mean' as const };
  const { result, detail } = checkKkt({ data, fits, stated, given: {} }, UNMONITORED);
  const passed = isMostlyUndecided(result.fits) ? 'undecided' : 'close';
  const outcome = result.verdict === 'not-optimal' ? 'not optimal' : passed;
  if (outcome === (isRight ? 'not optimal' : 'close')) {
    const { shortfall, lambda } = result.fits[detail.index];
    const origin = lambdas ? 'stated' : 'inferred';
    console.error(`${sample.name}: ${kind}: ${shortfall ?? 'optimal'} at ${lambda}, ${origin}`);
  }
  return outcome;
}

const samples = samplesOf(set, Number(seed ?? FIRST_SEEDS[set]));
runPeers(samples);
const kinds = new Map<string, { isRight: boolean; outcomes: Outcome[] }>();
for (const sample of samples) {
  const files = Object.keys(PEERS).map((suffix) => `${fileOf(sample)}.${suffix}.csv`);
  for (const entry of casesOf(sample, files)) {
    const kind = kinds.get(entry.kind) ?? { isRight: entry.isRight, outcomes: [] };
    kind.outcomes.push(outcomeOf(entry, sample));
    kinds.set(entry.kind, kind);
  }
}
if (!kept) {
  rmSync(folder, { recursive: true });
}

for (const isRight of [true, false]) {
  console.log(`\n| ${isRight ? 'right' : 'wrong'} fits | checks | ${OUTCOMES.join(' | ')} |`);
  console.log('| --- | ---: | ---: | ---: | ---: |');
  for (const [name, { outcomes }] of [...kinds]
    .filter(([, kind]) => kind.isRight === isRight)
    .sort()) {
    const counts = OUTCOMES.map(
      (wanted) => outcomes.filter((outcome) => outcome === wanted).length,
    );
    console.log(`| ${name} | ${outcomes.length} | ${counts.join(' | ')} |`);
  }
}
