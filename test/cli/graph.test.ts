import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { example, fixture, scratchFolder } from '../support/files';

const cwd = scratchFolder({
  'diabetes.csv': { copy: example('diabetes.csv') },
  'truth.csv': 'from,to\ns1,s2\nbmi,y\nage,s3\n',
});
const words = (flags: string) => ['graph', 'diabetes.csv', ...flags.split(' ').filter(Boolean)];
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');

test('--lambda gives glasso’s edges by name, in the order asked, with y among the variables', () => {
  const [reference] = JSON.parse(readFileSync(fixture('graph/glasso.json'), 'utf8'));
  const { fits, variables } = runJson(words('--lambda 0.3,0.95'), { cwd });
  expect(variables).toContain('y');
  expect(fits[1]).toMatchObject({ lambda: 0.95, edges: [] });
  expect(fits[0].edges).toHaveLength(reference.theta.filter(Boolean).length - variables.length);
  for (const { a, b, precision } of fits[0].edges) {
    const [j, k] = [a, b].map((name) => variables.indexOf(name));
    expect(precision).toBeCloseTo(reference.theta[(k * (k + 1)) / 2 + j], 5);
  }
});

test('without it, the one fit is the path’s best, and is scored against the truth', () => {
  const { fits, path, headline } = runJson(words('--truth truth.csv --max-fdp 1 --out edges.csv'), {
    cwd,
  });
  const [{ edges, ebic, trueEdges, fdp }] = fits;
  expect(ebic).toBe(Math.min(...path.map((step) => step.ebic ?? Infinity)));
  expect(trueEdges).toBe(edges.filter(({ isTrue }) => isTrue).length);
  expect(fdp).toBeCloseTo(1 - trueEdges / edges.length);
  expect(headline).toContain(`keeps ${edges.length} edges among 11 variables`);
  const lines = read('edges.csv').trim().split('\n');
  expect(lines).toHaveLength(edges.length + 1);
  expect(lines[1]).toMatch(/^s1,s2,.*,true$/);
});

test('by default it is the best of those within the limit on the estimated FDP', () => {
  const { fits, path, headline } = runJson(words('--plot fdp --out fdp.svg'), { cwd });
  const within = path.filter(({ size, estimatedFalse }) => estimatedFalse <= 0.1 * size);
  expect(fits[0].ebic).toBe(Math.min(...within.map(({ ebic }) => ebic)));
  expect(headline).toContain('within the limit on false edges');
  expect(read('fdp.svg')).toContain('Estimated FDP');
});

test('the picture and the report are written', () => {
  runJson(words('--out graph.md'), { cwd });
  expect(read('graph.md')).toContain('chosen by extended BIC');
  expect(read('graph-figure.svg')).toContain('>bmi<');
});

test.each([
  ['--lambda 0.1 --gamma 1', /not both/],
  ['--lambda 0.1 --max-fdp 0.2', /--max-fdp is for choosing/],
  ['--lambda=-1', /--lambda must/],
  ['--plot tradeoff --out a.pdf', /no plot "tradeoff"/],
  ['--truth truth.csv --out truth.csv', /truth\.csv/],
])('%s is refused', (flags, message) => {
  expect(runCli(words(flags), { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
