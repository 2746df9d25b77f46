import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { dataKey } from '../../../src/experiments/run/identity';
import { listedOutputs } from '../../../src/jobs/experiment/outputs';
import { replicatesCsv } from '../../../src/reports/experiment/csv';
import { runSummary } from '../../../src/reports/experiment/summaries';
import { scratchFolder } from '../../support/files';
import { planOf, simulate, SMALL } from './support';

describe('a method’s label', () => {
  const plots = [{ kind: 'mean-fdp', theory: false, outputs: ['a.svg'] }];
  const labelled = [
    { name: 'lasso', label: '$\\ell_1$ path' },
    { name: 'mcp', gamma: 2, label: 'Concave' },
  ];

  it('names it everywhere, and changes no number', async () => {
    const bare = await simulate({ ...SMALL, plots, methods: ['lasso', { name: 'mcp', gamma: 2 }] });
    const { plan, result, findings, report } = await simulate({
      ...SMALL,
      plots,
      methods: labelled,
    });
    expect(result).toEqual(bare.result);
    expect(listedOutputs(plan)[0].origin).not.toBe(listedOutputs(bare.plan)[0].origin);

    const { table, figures } = await report();
    expect(table.rows.map(([name]) => name)).toEqual(['ℓ₁ path', 'Concave']);
    expect(JSON.stringify(figures)).toContain('[{"math":"\\\\ell_1"}," path"]');
    expect(replicatesCsv({ ...plan, result })).toContain('\nConcave,1,');
    expect(runSummary(findings[1])).toMatchObject({ method: 'mcp', label: 'Concave' });
    expect(runSummary(findings[0])).not.toHaveProperty('parameters.options');
  });

  it('states an option that is swept, even at its default', async () => {
    const sweep = { 'methods.1.gamma': [2, 3] };
    const { findings } = await simulate({ ...SMALL, replicates: 1, methods: labelled, sweep });
    const labels = findings.map(({ label }) => label);
    expect(labels).toEqual(['ℓ₁ path', 'Concave (gamma = 2)', 'Concave (gamma = 3)']);
  });

  it('picks it for a plot', async () => {
    const methods = ['mcp', labelled[1]];
    const picked = [{ kind: 'paths', count: 2, methods: ['Concave'] }];
    const { runs } = await simulate({ ...SMALL, replicates: 2, methods, plots: picked });
    expect(runs.map(({ paths }) => paths.length)).toEqual([0, 2]);
  });

  it('is refused if another method has it', async () => {
    const methods = ['lasso', { name: 'mcp', label: 'Lasso' }];
    await expect(planOf({ ...SMALL, methods })).rejects.toThrow('Two methods are called "Lasso"');
  });
});

describe('the key of a setting’s data', () => {
  const keyOf = async (keys, file?) => dataKey((await planOf(keys, file)).preparedSettings[0]);

  it('follows the data and nothing else', async () => {
    const key = await keyOf(SMALL);
    for (const same of [
      { replicates: 3, folds: 4, methods: ['mcp'], plots: [{ kind: 'first-false' }] },
      { cases: [{ label: 'A' }], sweep: { 'signal.k': [6, 7] } },
    ]) {
      expect(await keyOf({ ...SMALL, ...same })).toBe(key);
    }
    for (const other of [
      { seed: 2 },
      { sigma: 2 },
      { snr: 2 },
      { noise: { kind: 'laplace' } },
      { response: 'binary' },
      { design: { ...SMALL.design, kind: 'rademacher' } },
      { signal: { ...SMALL.signal, signs: 'random' } },
    ]) {
      expect(await keyOf({ ...SMALL, ...other })).not.toBe(key);
    }
  });

  it('is the same in every release, since users’ files hold it', async () => {
    expect(await keyOf(SMALL)).toMatchInlineSnapshot(
      `"78dc9bc57b6a350d549d02eef507ab6c3255d3e9020c94abccc886574b8f97f6"`,
    );
  });

  it('follows a file of coefficients by its contents', async () => {
    const keyWith = (text) =>
      keyOf(
        { ...SMALL, signal: { coefficients: 'b.csv' } },
        path.join(scratchFolder({ 'b.csv': text }), 'a.lasso.json'),
      );
    const key = await keyWith('variable,beta\nV1,2\nV3,1\n');
    expect(await keyWith('variable,beta\nV1,2\nV3,1\n')).toBe(key);
    expect(await keyWith('variable,beta\nV1,1\nV3,2\n')).not.toBe(key);
    expect(await keyWith('variable,beta\nV1,2\nV4,1\n')).not.toBe(key);
  });

  it('follows a design file’s contents, and not its place', async () => {
    const folder = scratchFolder();
    const keyWith = (name) =>
      keyOf({ ...SMALL, design: { kind: 'file', path: name } }, path.join(folder, 'a.lasso.json'));
    const text = readFileSync('examples/diabetes.csv', 'utf8');
    copyFileSync('examples/diabetes.csv', path.join(folder, 'copy.csv'));
    writeFileSync(path.join(folder, 'edited.csv'), text.replace('\n59,', '\n58,'));
    const key = await keyWith(path.resolve('examples/diabetes.csv'));
    expect(await keyWith('copy.csv')).toBe(key);
    expect(await keyWith('edited.csv')).not.toBe(key);
  });
});
