import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadDesign } from '../../../src/data/dataset';
import { UNMONITORED } from '../../../src/model/core/monitor';
import { Random } from '../../../src/numerics/random';
import { replicateFiles } from '../../../src/reports/experiment/draws';
import { fitPath } from '../../../src/solvers/data-path';
import { scratchFolder } from '../../support/files';
import { planOf, simulate, SMALL } from './support';

const NAMES = ['age', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
const ROWS = 30;

/** Every column goes with age. */
function folderWithTable() {
  const random = new Random(3, 'design', 0);
  const rows = Array.from({ length: ROWS }, () => {
    const age = random.normal();
    return [age, ...NAMES.slice(1).map((_, j) => (j + 1) * (age + random.normal()))];
  });
  const table = [NAMES, ...rows].map((row) => row.join(',')).join('\n');
  return scratchFolder({ 'x.csv': table, 'factors.csv': 'name,factor\nb,3\nc,0.4\nf,0.5\n' });
}

describe('a user’s design with penalties', () => {
  const design = {
    kind: 'file',
    path: 'x.csv',
    unpenalized: ['age'],
    penaltyFactors: 'factors.csv',
  };
  const signal = { effects: [{ value: 4 }], positions: ['b', 'c'] };

  it('has the paths that the same penalties give on data', async () => {
    const folder = folderWithTable();
    const plots = [{ kind: 'paths', until: 'end' }];
    const keys = { design, signal, replicates: 10, plots };
    const { plan, runs } = await simulate(keys, path.join(folder, 'a.lasso.json'));
    expect(plan.inputs.map((file) => path.basename(file))).toEqual(['x.csv', 'factors.csv']);

    const { data, settings } = await loadDesign(plan.experiment.settings[0].design.source);
    const unit = (j) => {
      const column = [...data.x.subarray(j * ROWS, (j + 1) * ROWS)];
      const mean = column.reduce((sum, value) => sum + value) / ROWS;
      const centred = column.map((value) => value - mean);
      return centred.map((value) => value / Math.hypot(...centred));
    };
    const [b, c] = [unit(1), unit(2)];
    runs[0].paths.forEach(({ fdp }, replicate) => {
      const noise = new Random(1, 'noise', replicate);
      const y = Float64Array.from(b, (_, i) => 4 * b[i] + 4 * c[i] + noise.normal());
      const { points } = fitPath({ ...data, y }, settings);
      const expected = points.slice(0, -1).map(({ coefficients }) => {
        const chosen = [...coefficients.columns].filter((j) => j > 0);
        return chosen.filter((j) => j > 2).length / chosen.length;
      });
      expect(fdp.slice(1)).toEqual(expected);
    });
  });

  it.each([
    ['logistic-lasso', /Unpenalised columns need a linear/],
    ['marginal', /cannot take "penaltyFactors"/],
  ])('refuses %s, which could not honour them', async (method, message) => {
    const file = path.join(folderWithTable(), 'a.lasso.json');
    await expect(planOf({ design, signal, methods: [method] }, file)).rejects.toThrow(message);
  });
});

describe('the saved response', () => {
  const filesOf = async (keys) => {
    const { preparedSettings } = await planOf({ ...SMALL, ...keys });
    return replicateFiles(preparedSettings[0], 1, UNMONITORED);
  };
  const valuesIn = (csv) => csv.trim().split(/\r?\n/).slice(1).map(Number);

  it('is the one that each method was fitted to', async () => {
    const linear = await filesOf({});
    const logistic = await filesOf({ methods: ['logistic-lasso'] });
    expect(new Set(valuesIn(logistic.y))).toEqual(new Set([0, 1]));
    expect(await filesOf({ methods: ['lasso', 'logistic-lasso'] })).toEqual({
      ...linear,
      'y-binary': logistic.y,
    });

    const binary = await filesOf({ response: 'binary' });
    expect(binary.y).toBe(logistic.y);
    expect(valuesIn(binary['y-centred'])).toEqual(valuesIn(logistic.y).map((value) => value - 0.5));
  });
});
