/** Draws the true coefficients. The order of the draws is part of what a seed means. */
import type { Effect } from '../../model/theory/prior';
import { columnsByGroup } from '../../model/core/groups';
import type { SparseVector } from '../../model/core/regression';
import { Random } from '../../numerics/random';
import { countedGroups, type PreparedSetting } from '../run/prepared-setting';
import type { Signal } from '../spec/setting';

function firstColumns(count: number): Int32Array {
  const columns = new Int32Array(count);
  for (let j = 0; j < count; j++) {
    columns[j] = j;
  }
  return columns;
}

function drawSupport(prepared: PreparedSetting, random: Random): Int32Array {
  const { setting, p, columns } = prepared;
  if (columns) {
    return Int32Array.from(columns);
  }
  const groupOf = countedGroups(prepared);
  if (!groupOf) {
    return drawPositions(setting.signal, p, random);
  }
  const groups = columnsByGroup(groupOf);
  const drawn = drawPositions(setting.signal, groups.length, random);
  return Int32Array.from([...drawn].flatMap((group) => groups[group]));
}

/** Among `p` columns, or groups. */
function drawPositions({ size, positions }: Signal, p: number, random: Random): Int32Array {
  if ('epsilon' in size) {
    const chosen = firstColumns(p).filter(() => random.uniform() < size.epsilon);
    return positions === 'first' ? firstColumns(chosen.length) : chosen;
  }
  if (positions === 'first') {
    return firstColumns(size.k);
  }
  const all = firstColumns(p);
  random.shuffle(all, size.k);
  return all.slice(0, size.k);
}

function drawEffect(effects: Effect[], random: Random): number {
  let rest = random.uniform();
  let index = 0;
  while (index < effects.length - 1 && rest >= effects[index].weight) {
    rest -= effects[index++].weight;
  }
  return effects[index].value;
}

function drawValues(signal: Signal, count: number, random: Random): Float64Array {
  if (!signal.values) {
    return new Float64Array(count).map(() => drawEffect(signal.effects, random));
  }
  const values = Float64Array.from(signal.values);
  if (signal.positions === 'random') {
    random.shuffle(values);
  }
  return values;
}

/** By rising column. */
export function drawSignal(prepared: PreparedSetting, replicate: number): SparseVector {
  const { signal, seed } = prepared.setting;
  const random = new Random(seed, 'signal', replicate);
  const columns = drawSupport(prepared, random).sort();
  const values = drawValues(signal, columns.length, random);
  if (signal.signs === 'random') {
    for (let k = 0; k < values.length; k++) {
      values[k] *= random.uniform() < 0.5 ? -1 : 1;
    }
  }
  // A column that was divided by its penalty factor needs that much more to have the same effect.
  const factors = prepared.table?.penaltyFactors;
  return {
    columns,
    values: factors ? values.map((value, k) => value * factors[columns[k]]) : values,
  };
}
