/** Which rows are held out together. Folds count from 0. */
import { InputError } from '../../model/core/errors';
import { countOf, formatCount } from '../../model/core/format';
import type { Random } from '../../numerics/random';

/**
 * Each row's fold, with sizes as equal as can be. Given each row's class, 0 or 1, the classes are
 * shared out as equally too.
 */
export function assignFolds(
  n: number,
  count: number,
  random: Random,
  classes?: Float64Array,
): Int32Array {
  if (!Number.isInteger(count) || count < 2 || count > n) {
    throw new InputError(
      `Cross-validation on ${formatCount(n)} rows takes from 2 to ${formatCount(n)} folds, not ${count}.`,
      { code: 'fold-count' },
    );
  }
  const folds = new Int32Array(n).map((_, i) => i % count);
  if (!classes) {
    random.shuffle(folds);
    return folds;
  }
  const rows = folds.map((_, i) => i);
  random.shuffle(rows);
  const byClass = [...rows].sort((a, b) => classes[a] - classes[b]);
  byClass.forEach((row, place) => (folds[row] = place % count));
  return folds;
}

export function foldCount(folds: Int32Array): number {
  return folds.reduce((most, fold) => Math.max(most, fold), -1) + 1;
}

/** The rows that a fold holds out, and those that it fits. */
export function splitRows(folds: Int32Array, fold: number): Record<'heldOut' | 'rows', Int32Array> {
  const heldOut = new Int32Array(folds.length);
  const rows = new Int32Array(folds.length);
  let held = 0;
  for (let i = 0; i < folds.length; i++) {
    if (folds[i] === fold) {
      heldOut[held++] = i;
    } else {
      rows[i - held] = i;
    }
  }
  return { heldOut: heldOut.subarray(0, held), rows: rows.subarray(0, folds.length - held) };
}

/** Every fit needs both classes, and a measure that ranks rows needs both among those held out. */
export function checkClasses(folds: Int32Array, classes: Float64Array, ranksRows: boolean): void {
  const count = foldCount(folds);
  const [rarer] = [0, 1]
    .map((value) => folds.filter((_, i) => classes[i] === value))
    .map((own) => ({ rows: own.length, folds: new Set(own).size }))
    .sort((a, b) => a.folds - b.folds);
  if (rarer.folds < 2) {
    throw new InputError(
      rarer.rows < 2
        ? 'One of the response’s two values is in a single row. With that row held out there is ' +
            'nothing to fit, so cross-validation needs at least two.'
        : 'One fold holds every row of one of the response’s two values, so the other folds have ' +
            'nothing to fit. Spread them over the folds, or draw the folds at random.',
      { code: 'fold-classes' },
    );
  }
  if (ranksRows && rarer.folds < count) {
    const fewer = { option: 'cv', value: rarer.rows, label: `Use ${rarer.rows} folds` };
    throw new InputError(
      `The AUC needs both of the response’s values in every fold, but one of them, with ` +
        `${countOf(rarer.rows, 'row')}, is in only ${rarer.folds} of the ${count}.`,
      {
        code: 'fold-classes',
        remedies: [
          ...(rarer.rows < count ? [fewer] : []),
          { option: 'measure', value: 'deviance', label: 'Measure the deviance' },
        ],
      },
    );
  }
}
