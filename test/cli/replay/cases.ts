/** Commands and experiments whose answers are recorded in test/fixtures/replay. */

export interface Case {
  /** Arguments, separated by spaces. It runs in a copy of examples/, with `--json`. */
  command: string;
  /** Files to put beside the examples. */
  inputs?: Record<string, string>;
}

const SIMULATED = 'simulated.csv --truth simulated-truth.csv';
const GLMNET = 'diabetes.csv --coefficients diabetes-glmnet.csv';

const COMMANDS = {
  'boundary-sizes': 'boundary --n 250 --p 1000 --k 18 --out plot.csv',
  'boundary-prior':
    'boundary --delta 1 --epsilon 0.2 --tpp 0.5,0.9 --effects 50:0.5,0.1:0.5 --sigma 0',
  'boundary-planning':
    'boundary --n 300 --p 2000 --k 40 --effects 0.3 --sigma 1 --variance 1 --tpp 0.8 --fdp 0.1',
  inspect: 'inspect diabetes.csv',
  'inspect-options':
    'inspect diabetes.csv --response bmi --factor sex --exclude s1,s2 --skip-last 2',
  kkt: `kkt ${GLMNET}`,
  'kkt-given': `kkt ${GLMNET} --lambda 10,1,0.1 --standardize --fit 2`,
  irrepresentable: 'irrepresentable diabetes.csv --support bmi,bp,s5 --signs +,+,+',
  'irrepresentable-at-lambda': 'irrepresentable diabetes.csv --at-lambda 5 --no-standardize',
  'irrepresentable-simulated': `irrepresentable ${SIMULATED} --sigma 1 --replicates 200 --seed 2`,
  compatibility: 'compatibility diabetes.csv --support bmi,bp,s5 --sigma 54 --replicates 50',
  'compatibility-cone': 'compatibility diabetes.csv --support bmi,s5 --cone 3',
  path: 'path diabetes.csv --lambda 5,0.5 --out plot.csv',
  'path-knots': 'path diabetes.csv --min-ratio 0.01 --coefficients-out fits.csv',
  'path-raw': 'path diabetes.csv --no-intercept --no-standardize --lambda 20',
  'path-unpenalized': 'path diabetes.csv --unpenalized age,sex --lambda 2 --cv 4',
  'path-cv':
    'path diabetes.csv --cv 10 --seed 3 --coefficients-out fits.csv --plot cv --out plot.csv',
  'path-truth': `path ${SIMULATED} --plot tradeoff --out plot.csv`,
  'path-elastic-net': 'path diabetes.csv --method elastic-net:ridge=0.2 --lambda 1 --cv 5',
  'path-adaptive-lasso': 'path diabetes.csv --method adaptive-lasso --lambda 1 --cv 5',
  'path-dantzig': 'path diabetes.csv --method dantzig --lambda 1 --cv 5',
  'path-scad': 'path diabetes.csv --method scad --lambda 1 --cv 5',
  'path-mcp': `path ${SIMULATED} --method mcp:gamma=2.5 --lambda 0.2 --cv 5`,
  'path-logistic-lasso': 'path diabetes.csv --method logistic-lasso --response sex --lambda 0.02',
  'path-logistic-lasso-cv': 'path diabetes.csv --method logistic-lasso --response sex --cv 5',
  'path-amp': `path ${SIMULATED} --method amp --lambda 0.3`,
  'path-least-squares': 'path diabetes.csv --method least-squares --coefficients-out fits.csv',
  'path-marginal': `path ${SIMULATED} --method marginal`,
  'path-thresholded-lasso': `path ${SIMULATED} --method thresholded-lasso`,
  'path-l0': 'path diabetes.csv --method l0 --coefficients-out fits.csv',
  'run-preset': 'run figure-3 --out plot.csv',
};

const SMALL = {
  version: 1,
  design: { kind: 'gaussian', n: 40, p: 30 },
  signal: { k: 4, effects: [{ value: 5, weight: 1 }] },
  replicates: 6,
  seed: 7,
};

/** Each plot is written as CSV, so that its numbers are recorded too. */
function experiment(keys, plots, flags = ''): Case {
  const withOutputs = plots.map((plot) => ({ ...plot, outputs: [`plot-${plot.kind}.csv`] }));
  return {
    command: `run stored.lasso.json ${flags}`.trim(),
    inputs: { 'stored.lasso.json': JSON.stringify({ ...SMALL, ...keys, plots: withOutputs }) },
  };
}

const kinds = (...names) => names.map((kind) => ({ kind }));
const design = (keys, flags = '--data-out draw --replicate 2') =>
  experiment({ design: { n: 40, p: 30, ...keys } }, kinds('mean-fdp'), flags);
const methods = (list, keys = {}) => experiment({ methods: list, ...keys }, kinds('mean-fdp'));

const EVERY_PATH_PLOT = kinds('paths', 'mean-fdp', 'mean-by-lambda', 'first-false', 'full-power');

const EXPERIMENTS = {
  'run-matrix': experiment({}, EVERY_PATH_PLOT, '--replicates-out replicates.csv'),
  'run-gram': experiment({ design: { n: 50, p: 80, sampling: 'gram' } }, EVERY_PATH_PLOT),
  'run-gaussian': design({ kind: 'gaussian', variance: 1 }),
  'run-rademacher': design({ kind: 'rademacher' }),
  'run-genotype': design({ kind: 'genotype', maf: 0.2 }),
  'run-ar1': design({ kind: 'ar1', rho: 0.5 }),
  'run-equicorrelated': design({ kind: 'equicorrelated', rho: 0.3 }),
  'run-block': design({ kind: 'block', rho: 0.6, blockSize: 5 }),
  'run-file': experiment(
    {
      design: { kind: 'file', path: 'diabetes.csv' },
      signal: { k: 2, effects: [{ value: 6 }], signs: 'random', positions: ['bmi', 's5'] },
    },
    kinds('mean-fdp'),
  ),
  'run-cases': experiment(
    {
      signal: { epsilon: 0.25, effects: [{ value: 20 }, { value: 3, weight: 2 }], signs: 'random' },
      cases: [{ label: 'noisy' }, { label: 'noiseless', sigma: 0, seed: 2 }],
    },
    [
      { kind: 'mean-fdp', band: 'spread' },
      { kind: 'paths', until: 'end', count: 2 },
    ],
  ),
  'run-sweep': experiment({ sweep: { 'signal.k': [2, 5, 8] } }, kinds('first-false-rank')),
  'run-cross-validation': experiment({ folds: 5 }, kinds('cross-validation')),
  'run-phase-transition': experiment(
    {
      design: { n: 10, p: 30, sampling: 'gram' },
      sigma: 0,
      sweep: { 'design.n': [10, 20], 'signal.k': [3, 8] },
    },
    kinds('phase-transition'),
  ),
  'run-theory': experiment(
    { theory: [{ delta: 0.5, epsilon: 0.1, effects: [{ value: 4 }], sigma: 1 }] },
    kinds('theory'),
  ),
  'run-knot-methods': methods(['elastic-net', 'adaptive-lasso', 'dantzig']),
  'run-grid-methods': methods(['scad', { name: 'mcp', gamma: 2 }, 'amp']),
  'run-orderings': methods(['least-squares', 'marginal', 'thresholded-lasso']),
  'run-l0': methods(['l0'], { design: { n: 40, p: 12 } }),
  'run-binary': methods(['lasso', 'logistic-lasso'], {
    response: 'binary',
    design: { n: 120, p: 10 },
    signal: { k: 3, effects: [{ value: 10 }] },
  }),
};

export const CASES: Record<string, Case> = {
  ...Object.fromEntries(Object.entries(COMMANDS).map(([name, command]) => [name, { command }])),
  'path-files': {
    command: 'path diabetes.csv --folds folds.csv --penalty-factors factors.csv --lambda 3',
    inputs: {
      'folds.csv': Array.from({ length: 442 }, (_, row) => `${1 + (row % 3)}\n`).join(''),
      'factors.csv': 'name,factor\nbmi,2\ns5,0.5\n',
    },
  },
  ...EXPERIMENTS,
};
