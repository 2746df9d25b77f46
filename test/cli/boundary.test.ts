import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { scratchFolder } from '../support/files';
import { expectRelative } from '../unit/theory/reference';

const words = (line) => ['boundary', ...line.split(' ')];

describe('lasso-lens boundary', () => {
  it('gives q* at the TPPs asked, in their order, far into the tail', () => {
    const { maxTpp, points } = runJson(words('--n 250 --p 1000 --k 18 --tpp 1,0.02,0'));
    expect(maxTpp).toBe(1);
    expect(points.map(({ tpp }) => tpp)).toEqual([1, 0.02, 0]);
    expectRelative(points[0].fdp, 0.0177327058928019, 1e-9);
    expectRelative(points[1].fdp, 2.17305792821714e-149, 1e-9);
    expect(points[2].fdp).toBe(0);
  });

  it('ends its own choice of TPPs at the Donoho–Tanner limit', () => {
    const { maxTpp, points } = runJson(words('--delta 0.3 --epsilon 0.15'));
    expectRelative(maxTpp, 0.679104715798517, 1e-12);
    expect(points.slice(-3).map(({ tpp }) => tpp)).toEqual([0.6, 0.65, maxTpp]);
  });

  it('gives a prior’s curve at the same TPPs, and says where it does not reach', () => {
    const result = runJson(
      words('--delta 0.5 --epsilon 0.1 --effects -2:3,4:7 --sigma 1 --tpp 0.5394923587014,0.99'),
    );
    const [reached, missed] = result.priorPoints;
    expectRelative(reached.fdp, 0.4315117465837, 1e-9);
    expectRelative(reached.lambda, 2.63828578536, 1e-9);
    expectRelative(reached.mse, 0.8254644414131, 1e-9);
    expect(missed).toEqual({ tpp: 0.99, fdp: null, lambda: null, mse: null });
    expect(result.lambdaScale).toBe('sum');
    expect(result.notices).toMatchObject([{ code: 'tpp-not-reached' }]);
  });

  it('answers in words, for the setting of the paper’s Figure 2', () => {
    const { stdout } = runCli(
      words('--n 1010 --p 1000 --k 200 --effects 4 --sigma 1 --variance 1 --tpp 0.9'),
    );
    expect(stdout).toMatch(/^With a large independent Gaussian design, finding 90%.* 12\.\d%\./);
    expect(stdout).toContain('λ (sum scale)');
    expect(stdout).toContain('Effects in noise units: 127.1');
    expect(stdout).toMatch(/after about 32\.5 of the 200 signals.*heuristic/);
  });

  it('plans the fewest rows, also for a TPP that the present rows rule out', () => {
    const setting = '--p 2000 --k 40 --effects 0.3 --sigma 1 --variance 1 --tpp 0.8';
    const { plan, points } = runJson(words(`--n 100 ${setting} --fdp 0.1`));
    const [{ necessary, forPrior }] = plan.targets;
    const at = (n) => runJson(words(`--n ${n} ${setting}`));

    expect(points[0].fdp).toBeNull();
    expect(plan.priorBestTpp).toBeLessThan(plan.bestTpp);
    expect(at(necessary.n).points[0].fdp).toBeLessThanOrEqual(0.1);
    expect(at(necessary.n - 1).points[0].fdp).toBeGreaterThan(0.1);
    expect(at(forPrior.n).priorPoints[0].fdp).toBeLessThanOrEqual(0.1);
    expect(at(forPrior.n - 1).priorPoints[0].fdp).toBeGreaterThan(0.1);
  });

  it('writes the diagram, or the plot that is named', () => {
    const cwd = scratchFolder({});
    runJson(words('--delta 0.3 --epsilon 0.15 --out a.svg'), { cwd });
    runJson(words('--delta 0.3 --epsilon 0.15 --out b.csv --plot phase-transition'), { cwd });
    expect(readFileSync(join(cwd, 'a.svg'), 'utf8')).toContain('Unreachable');
    expect(readFileSync(join(cwd, 'b.csv'), 'utf8')).toContain('Donoho–Tanner transition');
  });

  it.each([
    ['--delta 0 --epsilon 0.1', /--delta.*above 0/],
    ['--delta 1 --epsilon 1', /--epsilon.*between 0 and 1/],
    ['--delta 0.3 --epsilon 0.15 --tpp 0.7', /between 0 and 0\.6791/],
    ['--delta 1 --epsilon 0.1 --fdp 10', /between 0 and 1/],
    ['--delta 1', /either --delta and --epsilon, or --n, --p and --k/],
    ['--delta 1 --epsilon 0.1 --k 5', /not a mix/],
    ['--n 10 --p 20 --k 20', /between 1 and p − 1 = 19/],
    ['--delta 1 --epsilon 9e-13 --effects 4 --sigma 1', /ε of at least 1e-12/],
    ['--delta 1 --epsilon 0.1 --effects 4', /needs --sigma/],
    ['--delta 1 --epsilon 0.1 --effects 4:0,5 --sigma 1', /decimal points/],
    ['--delta 1 --epsilon 0.1 --effects 4 --sigma 1 --variance 1', /needs --n/],
  ])('refuses %s', (line, message) => {
    const { status, stdout, stderr } = runCli(words(line));
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(message);
  });
});
