import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { loadDataset } from '../../src/data/dataset';
import { toCsv } from '../../src/export/csv';
import { jobs } from '../../src/jobs/checks';
import type { CheckAnswer } from '../../src/model/checks/check-results';
import { UNMONITORED } from '../../src/model/core/monitor';
import { fitAt } from '../../src/model/path/fit-at';
import { fitPath } from '../../src/solvers/data-path';
import { drawShape, type Shape } from '../shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

const CONTEXT = { monitor: UNMONITORED, stage: () => undefined };
const SIGNAL = { k: 8, effect: 10, sigma: 1, rho: 0.5 };

/** The named file of the folder in LASSO_LENS_DATA, or else a simulated design of its shape. */
function dataFile({ scratch }: Bench, shape: Shape): { file: string; label: string } {
  const real = path.join(process.env.LASSO_LENS_DATA ?? scratch, `${shape.name}.csv`);
  const size = `${shape.n} × ${shape.p}`;
  if (existsSync(real)) {
    return { file: real, label: `${shape.name}, ${size}` };
  }
  const { n, x, y, names } = drawShape(shape);
  const rows = Array.from(y, (response, i) => [...names.map((_, j) => x[j * n + i]), response]);
  const file = path.join(scratch, `simulated-${shape.name}.csv`);
  writeFileSync(file, toCsv([...names, 'y'], rows));
  return { file, label: `simulated, ${size}` };
}

/** The first columns to enter the path. Reading the file here leaves it in the reader's cache. */
async function firstColumns(file: string, count: number): Promise<string[]> {
  const { data, settings } = await loadDataset({ path: file });
  const entered = new Set(fitPath(data, settings).steps.flatMap((knot) => knot.entered));
  return [...entered].slice(0, count).map((j) => data.names[j]);
}

/** Fits on glmnet's grid, to five digits so that they are approximate, as glmnet's are. */
async function savePath({ scratch }: Bench, file: string, shares: number[]): Promise<string> {
  const { data, settings } = await loadDataset({ path: file });
  const exact = fitPath(data, settings);
  const fits = shares.map((share) => fitAt(exact, share * (exact.lambdaMax ?? 0)));
  const rows = data.names.map((name, j) => [
    name,
    ...fits.map(({ coefficients: { columns, values } }) =>
      Number((values[columns.indexOf(j)] ?? 0).toPrecision(5)),
    ),
  ]);
  const saved = path.join(scratch, `fits-${shares.length}.csv`);
  const intercepts = ['(Intercept)', ...fits.map(({ intercept }) => intercept)];
  writeFileSync(saved, toCsv(['', ...shares.map((_, k) => `s${k}`)], [intercepts, ...rows]));
  return saved;
}

async function timed(
  work: string,
  check: () => CheckAnswer<unknown> | Promise<CheckAnswer<unknown>>,
): Promise<Row> {
  const { seconds, result } = await bestOf(3, check);
  return { work, ours: seconds, note: `${result.report.headline.slice(0, 56)}…` };
}

async function wideRows(bench: Bench): Promise<Row[]> {
  const { file, label } = dataFile(bench, { name: 'riboflavin', n: 71, p: 4088, ...SIGNAL });
  const source = { path: file };
  const rows: Row[] = [];
  for (const shares of [[0.05], Array.from({ length: 100 }, (_, k) => 0.01 ** (k / 99))]) {
    const coefficients = await savePath(bench, file, shares);
    const work = `KKT, ${shares.length > 1 ? '100 fits, with reading them' : 'one fit'}: ${label}`;
    rows.push(await timed(work, () => jobs.kkt({ source, coefficients }, CONTEXT)));
  }
  const support = await firstColumns(file, 8);
  const request = { source, support, signs: support.map(() => '+' as const) };
  rows.push(await timed(`irrepresentable: ${label}`, () => jobs.irrepresentable(request, CONTEXT)));
  return rows;
}

async function compatibilityRow(bench: Bench, shape: Shape, size: number): Promise<Row> {
  const { file, label } = dataFile(bench, shape);
  const request = { source: { path: file }, support: await firstColumns(file, size) };
  const work = `compatibility, ${size} columns: ${label}`;
  return timed(work, () => jobs.compatibility(request, CONTEXT));
}

export const suite: Suite = async (bench) => {
  const correlated = { name: 'correlated', n: 400, p: 200, ...SIGNAL };
  const rows = [
    ...(await wideRows(bench)),
    await compatibilityRow(bench, { name: 'eye_trim32', n: 120, p: 200, ...SIGNAL }, 8),
    await compatibilityRow(bench, correlated, 8),
    await compatibilityRow(bench, correlated, 12),
  ];
  return [{ title: 'Checks, after reading the data', rows }];
};
