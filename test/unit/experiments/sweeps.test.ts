import { describe, expect, it } from 'vitest';
import { replicatesCsv } from '../../../src/reports/experiment/csv';
import { runSummary } from '../../../src/reports/experiment/summaries';
import { planOf, simulate, SMALL } from './support';

const FEW = { ...SMALL, replicates: 2 };
const namesIn = async (keys) =>
  (await (await simulate(keys)).report()).table.rows.map(([name]) => name);

describe('a sweep', () => {
  it.each([
    [[5, 20, 10], 'k through 5, 20 and 10.'],
    [[5, 20, 10, 1, 2, 3], 'k through 6 values from 1 to 20.'],
  ])('over %j is described by all its values', async (values, words) => {
    const { report } = await simulate({ ...FEW, sweep: { 'signal.k': values } });
    expect((await report()).settings[0]).toContain(words);
  });

  it('over one method’s option gives each other method one row, and a level line', async () => {
    const keys = { ...FEW, methods: ['mcp', 'lasso'], sweep: { 'methods.0.gamma': [2, 5] } };
    expect(await namesIn(keys)).toEqual(['MCP (gamma = 2)', 'Lasso', 'MCP (gamma = 5)']);
    const { findings, report } = await simulate({
      ...keys,
      plots: [{ kind: 'first-false-rank', theory: false }],
    });
    expect(runSummary(findings[1]).parameters).not.toHaveProperty(['methods.0.gamma']);
    expect((await report()).figures[0].panels[0].series).toMatchObject([
      { name: 'MCP', x: [2, 5] },
      { name: 'Lasso', x: [2, 5] },
    ]);
  });

  it('over two effects names them apart', async () => {
    const signal = { k: 4, effects: [{ value: 1 }, { value: 1 }] };
    const sweep = { 'signal.effects.0.value': [1, 2], 'signal.effects.1.value': [1, 2] };
    expect((await namesIn({ ...FEW, signal, sweep })).slice(1, 3)).toEqual([
      'effect 1 = 1, effect 2 = 2',
      'effect 1 = 2, effect 2 = 1',
    ]);
  });

  it.each([
    [{ sigma: 0 }, 'sigma', 0],
    [{ signal: { epsilon: 0.1 } }, 'signal.k', 0.1 * FEW.design.p],
    [{ signal: { effects: [{ value: 2 }] } }, 'signal.effects.0.value', 2],
  ])('leaves the case %j what sets it apart', async (own, key, value) => {
    const cases = [{ label: 'usual' }, { label: 'special', ...own }];
    const { plan, runs, report } = await simulate({ ...FEW, cases, sweep: { [key]: [1, 3] } });
    expect(plan.experiment.settings.map(({ swept }) => swept[key])).toEqual([1, 3, value]);
    const alone = await simulate({ ...FEW, cases: [cases[1]] });
    expect(runs[2].records).toEqual(alone.runs[0].records);
    expect((await report()).notices.map(({ code }) => code)).toContain('case-not-swept');
  });

  it('may set an option that the cases’ methods leave at its default', async () => {
    const cases = ['mcp', 'scad'].map((name) => ({ label: name, methods: [name] }));
    const plan = await planOf({ ...FEW, cases, sweep: { 'methods.0.gamma': [4, 5] } });
    expect(plan.experiment.settings.map(({ methods }) => methods[0].gamma)).toEqual([4, 5, 4, 5]);
  });
});

it('gives a design’s own keys in the JSON and the replicates file', async () => {
  const design = { ...FEW.design, kind: 'block', rho: 0.35, blockSize: 7 };
  const { plan, result, findings } = await simulate({ ...FEW, design });
  expect(runSummary(findings[0]).parameters).toMatchObject({
    design: 'block',
    rho: 0.35,
    blockSize: 7,
  });
  const [header, row] = replicatesCsv({ experiment: plan.experiment, result })
    .split(/\r?\n/)
    .map((line) => line.split(','));
  expect(row[header.indexOf('rho')]).toBe('0.35');
});
