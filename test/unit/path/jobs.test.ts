import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { inThreadRunner as runner } from '../../../src/jobs/in-thread';
import { runFolds, validatePath } from '../../../src/jobs/path/cross-validate';
import { threadsOf } from '../../../src/runtime/runner';
import { CancelledError } from '../../../src/model/core/errors';
import { parseMethod } from '../../../src/methods/spec';
import { pathHeadline } from '../../../src/reports/path/sentences';
import { example, fixture, scratchFolder } from '../../support/files';
import { gaussianTable } from '../../support/tables';

const simulated = { path: example('simulated.csv') };
const truth = example('simulated-truth.csv');

const solve = (source, method = 'lasso', more = {}) =>
  runner.run('path.solve', { source, method: parseMethod(method), store: true, ...more });
const fitsAt = ({ stored }, positions) => runner.run('path.fitsAt', { path: stored, positions });
const namesOf = (fit) => fit.coefficients.map(({ name }) => name);

describe('the fit at the cursor', () => {
  it.each(['lasso', 'elastic-net', 'adaptive-lasso', 'dantzig'])(
    'is what %s gives when solved at that λ',
    async (method) => {
      const source = { ...simulated, unpenalized: ['x3'] };
      const { lambdaMax } = (await solve(source, method, { minRatio: 0.9 })).outline;
      const lambdas = [2, 1, 0.93, 0.5, 0.11, 0.013].map((share) => share * lambdaMax);
      const solved = await solve(source, method, { lambdas, minRatio: 0.01 });

      (await fitsAt(solved, lambdas)).forEach((fit, k) => {
        const direct = solved.fits[k];
        expect(namesOf(fit)).toEqual(namesOf(direct));
        expect(fit.intercept).toBeCloseTo(direct.intercept, 10);
        fit.coefficients.forEach(({ value }, j) =>
          expect(value).toBeCloseTo(direct.coefficients[j].value, 10),
        );
      });
    },
  );

  it('moves to a point that was solved, on a grid or among sizes', async () => {
    const mcp = await solve(simulated, 'mcp:points=12');
    const { lambda } = mcp.outline.steps[5];
    expect((await fitsAt(mcp, [lambda * 1.01]))[0].lambda).toBe(lambda);

    const [third] = await fitsAt(await solve(simulated, 'marginal'), [3.2]);
    expect(third).toMatchObject({ lambda: null, position: 3, coefficients: { length: 3 } });
  });

  it('stops at the end of a shortened path, and says so by its λ', async () => {
    const solved = await solve(simulated, 'lasso', { minRatio: 0.5 });
    expect((await fitsAt(solved, [0]))[0].lambda).toBe(solved.outline.lambdaMax / 2);
  });

  it('standardises with the divisor n', async () => {
    const folder = scratchFolder({ 'a.csv': 'x,y\n0,0\n0,0\n4,8\n4,8\n' });
    const [fit] = await fitsAt(await solve({ path: path.join(folder, 'a.csv') }), [0]);
    expect(fit.coefficients[0].value).toBeCloseTo(2, 12);
    expect(fit.coefficients[0].standardized).toBeCloseTo(4, 12);
  });
});

describe('TPP and FDP', () => {
  it.each([1, 2, 3])(
    'count the nonzero coefficients just below each knot (seed %i)',
    async (seed) => {
      const folder = scratchFolder({ 'a.csv': gaussianTable(25, 40, seed) });
      const support = ['x1', 'x2', 'x3', 'x4', 'x5'];
      const solved = await solve({ path: path.join(folder, 'a.csv') }, 'lasso', { support });
      const { steps } = solved.outline;
      const middles = steps.map(({ lambda }, t) => (lambda + (steps[t + 1]?.lambda ?? 0)) / 2);

      expect(steps.some(({ left }) => left.length > 0)).toBe(true);
      (await fitsAt(solved, middles)).forEach((fit, t) => {
        const size = fit.coefficients.length;
        const found = namesOf(fit).filter((name) => support.includes(name)).length;
        expect(steps[t]).toMatchObject({ size, tpp: found / 5, fdp: (size - found) / size });
      });
    },
  );

  it('leave out unpenalised columns, true or null', async () => {
    const { outline } = await solve({ ...simulated, unpenalized: ['x1', 'x17'] }, 'lasso', {
      truth,
    });
    expect(outline.discoveries).toMatchObject({ candidates: 58, signals: { length: 14 } });
    expect(outline.steps.at(-1)).toMatchObject({ tpp: 1, fdp: 44 / 58 });
    expect(outline.notices.map(({ code }) => code)).toContain('unpenalized-unscored');
  });

  it('are drawn over a q* that says what it assumes, unless every variable is true', async () => {
    const plot = async (source, more) => {
      const { outline } = await solve(source, 'lasso', more);
      const figure = await runner.run('pathPlot.tradeoff', outline);
      return figure.panels[0].series.find(({ name }) => name === 'q*');
    };
    expect(JSON.stringify((await plot(simulated, { truth })).legend)).toContain(
      'independent Gaussian',
    );
    const source = { path: fixture('cases/single_predictor.csv') };
    expect(await plot(source, { support: (await solve(source)).variables })).toBeUndefined();
  });
});

describe('the headline', () => {
  const source = { path: fixture('cases/tie_orthogonal.csv') };

  it.each([
    [['x1', 'x2'], 0, 'Lasso finds all 2 true variables before any false one.'],
    [
      ['x3'],
      0,
      'Lasso finds 0 of 1 true variable before its first false one, and it at an FDP of 66.7%.',
    ],
    [
      ['x1', 'x2', 'x3'],
      0.9,
      'Lasso finds 2 of 3 true variables and no false one, as far as the path goes.',
    ],
    [
      ['x1', 'x4'],
      0,
      'Lasso finds 0 of 2 true variables before its first false one, and never more than 1 at once on this path.',
    ],
  ])('reads rightly when the truth is %j', async (support, minRatio, sentence) => {
    expect(pathHeadline((await solve(source, 'lasso', { support, minRatio })).outline)).toBe(
      sentence,
    );
  });
});

describe('cross-validation', () => {
  async function validate(foldRunner, turnMs = Infinity) {
    const request = { source: simulated, method: { name: 'lasso' }, cv: 6, store: true };
    const cv = await runFolds(
      runner,
      threadsOf(foldRunner),
      await runner.run('path.planFolds', request),
      {},
      turnMs,
    );
    return (await validatePath(runner, request, await solve(simulated), cv, {})).validation;
  }

  it('keeps every worker busy, and does not depend on the order in which they finish', async () => {
    const waiting = [];
    const lastFirst = {
      size: 3,
      async run(name, request) {
        await new Promise((resolve) => {
          if (waiting.push(resolve) === 3) {
            waiting
              .splice(0)
              .reverse()
              .forEach((release) => release());
          }
        });
        return runner.run(name, request);
      },
    };
    expect(await validate(lastFirst, 0)).toEqual(await validate(runner));
  });

  it('gives a thread back after each turn, so that other work can have it', async () => {
    const turns = [];
    const counting = {
      size: 1,
      async run(name, request) {
        const fitted = await runner.run(name, request);
        turns.push([...fitted.keys()]);
        return fitted;
      },
    };
    await validate(counting, 0);
    await validate(counting);
    expect(turns).toEqual([[0], [1], [2], [3], [4], [5], [0, 1, 2, 3, 4, 5]]);
  });

  it('says so when a fold ends early', async () => {
    const shortening = {
      size: 1,
      async run(name, request) {
        const fitted = await runner.run(name, request);
        const { size, errors } = fitted.get(2);
        return fitted.set(2, { size, errors: [errors[0].slice(0, 10)] });
      },
    };
    expect(await validate(shortening)).toMatchObject({
      cv: { cutShort: true },
      headline: expect.stringContaining('among the λ that were tried'),
      notices: [{ message: expect.stringContaining('a fold could not be fitted') }],
    });
    expect((await validate(runner)).cv.cutShort).toBe(false);
  });

  it('leaves no fold for the other threads once one has failed', async () => {
    // Without its second row, x is too small to work with.
    const folder = scratchFolder({
      'odd.csv': 'x,y\n1e-80,1\n1,2\n3e-80,4\n2e-80,3\n',
      'folds.csv': 'fold\n1\n2\n3\n4\n',
    });
    const work = await runner.run('path.planFolds', {
      source: { path: path.join(folder, 'odd.csv') },
      method: { name: 'lasso' },
      folds: path.join(folder, 'folds.csv'),
    });
    const [taken, finished] = [new Int32Array(1), new Int32Array(1)];
    const fit = () => runner.run('folds.fit', { work, turnMs: Infinity, taken, finished });
    await expect(fit()).rejects.toThrow('too small');
    expect((await fit()).size).toBe(0);
    expect(finished[0]).toBe(1);
  });

  it('starts no more folds once cancelled', async () => {
    let taken;
    const cancelling = {
      size: 1,
      run(name, request, options) {
        ({ taken } = request);
        const signal = {
          get aborted() {
            return request.finished[0] === 2;
          },
        };
        return runner.run(name, request, { ...options, signal });
      },
    };
    await expect(validate(cancelling)).rejects.toThrow(CancelledError);
    expect(taken[0]).toBe(2);
  });
});

it('refuses a file of coefficients past its limit before building it', async () => {
  const { stored } = await solve(simulated);
  const variables = new Array(1_000_000).fill('x');
  await expect(
    runner.run('path.coefficientsCsv', { variables, fits: stored }),
  ).rejects.toMatchObject({ code: 'too-many-coefficients' });
});
