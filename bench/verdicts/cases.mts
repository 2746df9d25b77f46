/** Fits whose right verdict is known from how they were made. */
import { readFileSync } from 'node:fs';
import type { ForeignFit } from '../../src/checks/kkt/rounding';
import { fitMethod } from '../../src/methods/on-data';
import { checkMethod } from '../../src/methods/spec';
import type { Fit, RegressionData } from '../../src/model/core/regression';
import { momentsOf } from '../../src/numerics/moments';
import type { Sample } from './designs.mts';

export interface Case {
  kind: string;
  isRight: boolean;
  data: RegressionData;
  fits: ForeignFit[];
  lambdas?: number[];
}

interface Made {
  kind: string;
  lambda: number;
  fit: ForeignFit;
}

const STANDARD = { intercept: true, standardize: true };
/** About the λ that the noise calls for, and a third of it. */
const LAMBDAS = [0.3, 0.1];
/** A signal is clear when the fit without it loses this many noise variances: five sigma. */
const CLEAR = 25;
/** With fewer variables, another penalty's fit is often a Lasso solution as well. */
const FEWEST_VARIABLES = 3;

function readPeer(file: string): Made[] {
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => {
    const [kind, ...fields] = line.split(',');
    const [lambda, intercept, ...all] = fields.map(Number);
    const columns = Int32Array.from(all.keys()).filter((j) => all[j] !== 0);
    const values = Float64Array.from(columns, (j) => all[j]);
    return { kind, lambda, fit: { label: '', intercept, coefficients: { columns, values } } };
  });
}

function solve(data: RegressionData, name: string, lambda: number, factors?: number[]): Fit {
  const settings = { ...STANDARD, penaltyFactors: factors };
  const method = checkMethod({ name });
  return fitMethod(method, data, settings, { lambdas: [lambda], minRatio: 1 }).fits[0];
}

/** The residual sum of squares plus 2nλ‖b‖₁ on standardised columns. */
function penalizedLoss({ n, x, y }: RegressionData, fit: Fit, lambda: number): number {
  const residual = y.map((value) => value - fit.intercept);
  let penalty = 0;
  fit.coefficients.columns.forEach((j, k) => {
    const column = x.subarray(j * n, (j + 1) * n);
    const value = fit.coefficients.values[k];
    column.forEach((entry, i) => (residual[i] -= entry * value));
    penalty += Math.abs(value) * momentsOf(column).sd;
  });
  return residual.reduce((sum, value) => sum + value ** 2, 2 * n * lambda * penalty);
}

/** The fit with one coefficient set to zero, and no intercept to give that away. */
function zeroed({ coefficients: { columns, values } }: Fit, column: number): ForeignFit {
  const kept = (_: number, k: number): boolean => columns[k] !== column;
  return {
    label: '',
    coefficients: { columns: columns.filter(kept), values: values.filter(kept) },
  };
}

function wrongFits({ data, signals }: Sample, lambda: number): Made[] {
  const made: Made[] = [];
  const add = (kind: string, fit: Fit | ForeignFit): number =>
    made.push({ kind, lambda, fit: { label: '', ...fit } });
  const factors = (factor: (j: number) => number): number[] => data.names.map((_, j) => factor(j));

  const exact = solve(data, 'lasso', lambda);
  for (const signal of signals.slice(1)) {
    const barred = factors((j) => (j === signal ? Infinity : 1));
    const without = solve(data, 'lasso', lambda, barred);
    if (penalizedLoss(data, without, lambda) - penalizedLoss(data, exact, lambda) >= CLEAR) {
      add('a clear signal left out', without);
      add('a clear signal zeroed', zeroed(exact, signal));
    }
  }
  const selected = factors((j) => (exact.coefficients.columns.includes(j) ? 1 : Infinity));
  add('least-squares refit', solve(data, 'lasso', 0, selected));
  add('MCP or SCAD', solve(data, 'mcp', lambda));
  add('MCP or SCAD', solve(data, 'scad', lambda));
  const weights = factors((j) => (signals.includes(j) ? 0.5 : 2) * (1 + (j % 3) / 2));
  add('unequal penalties', solve(data, 'lasso', lambda, weights));
  return made;
}

/** `files` hold the peers' fits. Each fit is asked about with its λ and without. */
export function casesOf(sample: Sample, files: string[]): Case[] {
  const made = [...files.flatMap(readPeer), ...LAMBDAS.flatMap((at) => wrongFits(sample, at))];
  const binary = { ...sample.data, y: Float64Array.from(sample.classes) };
  const cases: Case[] = [];

  function add(kind: string, group: Made[]): void {
    const data = kind.startsWith('logistic') ? binary : sample.data;
    const fits = group.map(({ fit }) => fit);
    const lambdas = group.map(({ lambda }) => lambda);
    const size = Math.max(...fits.map(({ coefficients }) => coefficients.columns.length));
    const isRight = /glmnet|scikit-learn/.test(kind);
    if (isRight || size >= FEWEST_VARIABLES) {
      cases.push({ kind, isRight, data, fits, lambdas }, { kind, isRight, data, fits });
    }
    if (isRight && size >= FEWEST_VARIABLES) {
      const times = (factor: number): number[] => lambdas.map((lambda) => factor * lambda);
      cases.push({ kind: 'lambda halved', isRight: false, data, fits, lambdas: times(0.5) });
      cases.push({ kind: 'lambda doubled', isRight: false, data, fits, lambdas: times(2) });
    }
  }

  for (const kind of new Set(made.map((entry) => entry.kind))) {
    const group = made.filter((entry) => entry.kind === kind);
    if (kind.endsWith('path')) {
      add(kind, group);
      const alone = group.filter((_, k) => (group.length - 1 - k) % 20 === 0);
      alone.forEach((entry) => add(`${kind}, one fit of it`, [entry]));
    } else {
      group.forEach((entry) => add(kind, [entry]));
    }
  }
  return cases;
}
