/** True coefficients that are given, not drawn: by a file, or by the Lasso's fit to the user's response. */
import { basename } from 'node:path';
import { NameIndex } from '../../data/names';
import { readByVariable } from '../../data/side-files/by-variable';
import { sideFileOptions } from '../../data/side-files/list';
import { lassoLists } from '../../discoveries/lasso-lists';
import { noiseVariance, refit } from '../../discoveries/planting';
import { countOf, formatCount, formatNumber, listOf } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { DEFAULT_FOLD_COUNT, DEFAULT_SEED } from '../../model/path/path';
import { momentsOf } from '../../numerics/moments';
import { Random } from '../../numerics/random';
import { assignFolds } from '../../solvers/cross-validation';
import { KeyError } from '../spec/issue';
import { checkSize } from '../spec/resolve-noise';
import type { CoefficientFile, CoefficientSource, OwnFit, Signal } from '../spec/setting';
import type { Planted } from './planted';

const MOST_GIVEN = 50_000;

/** The nonzero coefficients by rising column, on the scale of the experiment's columns. */
export interface GivenCoefficients {
  names: string[];
  values: number[];
  /** The noise level that goes with a fit. */
  sigma?: number;
  notices: Notice[];
}

type Entry = [name: string, value: number];

const FILE_KEY = ['signal', 'coefficients'];
const FIT_KEY = ['signal', 'fit'];

function givenOf(entries: Entry[], notices: Notice[]): GivenCoefficients {
  const nonzero = entries.filter(([, value]) => value !== 0);
  return { names: nonzero.map(([name]) => name), values: nonzero.map(([, b]) => b), notices };
}

/** A coefficient for each unit of a column has the same effect as sd·√n times it at unit norm. */
function onUnitNorm({ design, kept }: Planted, values: Float64Array): Entry[] {
  const { n, x, names } = design.data;
  const normOf = (j: number): number => momentsOf(x.subarray(j * n, (j + 1) * n)).sd * Math.sqrt(n);
  const isKept = new Set(kept);
  // A constant or unpenalised column's effect is fitted away exactly, but no other's is.
  const isFitted = (j: number): boolean =>
    design.settings.penaltyFactors?.[j] === 0 || normOf(j) === 0;
  const barred = names.filter((_, j) => values[j] !== 0 && !isKept.has(j) && !isFitted(j));
  if (barred.length > 0) {
    const message = `${listOf(barred)} can never enter the model, and so cannot have a coefficient. Set it to 0.`;
    throw new KeyError(FILE_KEY, message);
  }
  return kept.map((j) => [names[j], values[j] && values[j] * normOf(j)]);
}

async function fromFile(
  { path, column }: CoefficientFile,
  design: Planted | number,
): Promise<GivenCoefficients> {
  const isSimulated = typeof design === 'number';
  const variables = isSimulated
    ? new NameIndex(Array.from({ length: design }, (_, j) => `V${j + 1}`))
    : design.design.variables;
  const { values, notices } = await readByVariable(path, variables, {
    ...(isSimulated ? { sideFile: true, sheetOption: null } : sideFileOptions(design.design.table)),
    what: 'true coefficients',
    fill: 0,
    choice: { option: 'column', column },
  });
  const entries = isSimulated
    ? variables.names.map((name, j): Entry => [name, values[j]])
    : onUnitNorm(design, values);
  const given = givenOf(entries, notices);

  const file = column === undefined ? basename(path) : `column ${column} of ${basename(path)}`;
  const count = given.values.length;
  if (count === 0) {
    const message = `There is no signal in ${file}: every penalised coefficient is 0. For that, write "k": 0.`;
    throw new KeyError(FILE_KEY, message);
  }
  if (count > MOST_GIVEN) {
    const message = `There are ${formatCount(count)} nonzero coefficients in ${file}, and the most is ${formatCount(MOST_GIVEN)}.`;
    throw new KeyError(FILE_KEY, message);
  }
  given.values.forEach((value) => checkSize(value, FILE_KEY));
  const scale = isSimulated ? '' : ', in the units of the table’s columns';
  const message = `Read ${countOf(count, 'signal')} from ${file}${scale}: ${listOf(given.names)}. No intercept is simulated.`;
  return { ...given, notices: [{ code: 'coefficients-read', message }, ...notices] };
}

/**
 * Least squares on the variables that the cross-validated Lasso keeps, since its own coefficients are
 * shrunk. The folds are those of a path on data, so the experiment's seed does not change the truth.
 */
function fromFit({ fit: rule }: OwnFit, planted: Planted, monitor: Monitor): GivenCoefficients {
  const { n, kept, table, design } = planted;
  const { y, binary } = design.data;
  const file = basename(planted.path);
  if (!y) {
    throw new KeyError(FIT_KEY, `A fit needs a response. Name it with the design’s "response".`);
  }
  if (binary || new Set(y).size <= 2) {
    const message =
      `The response of ${file} has no more than two values, and "fit" is for a linear model. ` +
      'Save a logistic fit’s coefficients, and name that file as "coefficients".';
    throw new KeyError(FIT_KEY, message);
  }
  const data = { ...design.data, y };
  const folds = assignFolds(n, Math.min(DEFAULT_FOLD_COUNT, n), new Random(DEFAULT_SEED, 'folds'));
  const lists = lassoLists(data, design.settings, folds, monitor);
  const { support } = lists[rule];
  const label = rule === 'cvMin' ? 'λ_min' : 'λ_1se';
  if (support.length === 0) {
    const remedy = lists.cvMin.support.length > 0 ? 'Try "cvMin".' : 'Give "k" and "effects".';
    throw new KeyError(FIT_KEY, `At ${label} the Lasso keeps no variable of ${file}. ${remedy}`);
  }

  const { mean } = momentsOf(y);
  const columns = Int32Array.from(kept);
  const sorted = support.slice().sort();
  const centred = y.map((value) => value - mean);
  const sizes = refit({ n, x: table.x, columns }, sorted, centred);
  const entries = Array.from(sorted, (j, k): Entry => {
    const factor = design.settings.penaltyFactors?.[j] ?? 1;
    return [data.names[j], sizes[k] / factor];
  });
  const sigma = Math.sqrt(noiseVariance(data, lists.cvMin, table.maxRank));
  const given = givenOf(entries, []);
  const message =
    `At ${label} the Lasso keeps ${countOf(given.names.length, 'variable')} of ${file}: ${listOf(given.names)}. ` +
    `The signals are their least squares coefficients, and the noise is estimated as σ = ${formatNumber(sigma)}.`;
  return { ...given, sigma, notices: [{ code: 'coefficients-fitted', message }] };
}

/** `design` is the user's table, or the number of simulated columns. */
export async function loadCoefficients(
  source: CoefficientSource,
  design: Planted | number,
  monitor: Monitor,
): Promise<GivenCoefficients> {
  return 'fit' in source ? fromFit(source, design as Planted, monitor) : fromFile(source, design);
}

/** The signal with its source replaced by what that holds, so that no path is left in it. */
export function withCoefficients(stated: Signal, { names, values }: GivenCoefficients): Signal {
  const counts = new Map<number, number>();
  values.forEach((value) => counts.set(value, (counts.get(value) ?? 0) + 1));
  return {
    size: { k: values.length },
    effects: Array.from(counts, ([value, count]) => ({ value, weight: count / values.length })),
    signs: stated.signs,
    positions: stated.positions === 'random' ? 'random' : names,
    values,
  };
}
