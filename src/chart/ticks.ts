import type { Axis, Label } from '../model/figure/figure';
import { formatCount } from '../model/core/format';
import { plainText } from '../model/figure/label';
import type { Range } from './scale';

export interface Tick {
  value: number;
  label: Label;
}

/** Round values whose labels have room along an axis that is `length` text heights long. */
export function ticksOf(axis: Axis, range: Range, side: 'x' | 'y', length: number): Tick[] {
  if (axis.isBare) {
    const ticks = ticksOf({ ...axis, isBare: false }, range, side, length);
    return ticks.map(({ value }) => ({ value, label: '' }));
  }
  if (axis.categories) {
    return categoryTicks(axis.categories, range, Math.max(1, Math.floor(length / 1.1)));
  }
  const choose = axis.scale === 'log' ? logTicks : linearTicks;
  const ideal = Math.round(length / (side === 'x' ? 3.4 : 2.4));
  for (let most = Math.min(9, Math.max(3, ideal)); ; most--) {
    const ticks = choose(range, most, axis.integer ?? false);
    const longest = Math.max(0, ...ticks.map((tick) => plainText(tick.label).length));
    if (side === 'y' || most === 2 || ticks.length * (0.55 * longest + 0.8) <= length) {
      return ticks;
    }
  }
}

/** The unlabelled marks at 1, 2, …, 9 times each power of ten that say "logarithmic". */
export function minorTicks(axis: Axis, range: Range): number[] {
  const decades = Math.log10(range.max / range.min);
  return axis.scale === 'log' && decades <= 7 ? multiples(range, [1, 2, 3, 4, 5, 6, 7, 8, 9]) : [];
}

function categoryTicks(names: string[], range: Range, most: number): Tick[] {
  const first = Math.max(0, Math.ceil(range.min));
  const last = Math.min(names.length - 1, Math.floor(range.max));
  const stride = Math.max(1, Math.ceil((last - first + 1) / most));
  const ticks: Tick[] = [];
  for (let value = first; value <= last; value += stride) {
    ticks.push({ value, label: names[value] });
  }
  return ticks;
}

/** Parsed rather than multiplied, so that 3 × 10⁻¹ is the 0.3 that a person would type. */
function decimal(digits: number, exponent: number): number {
  return Number(`${digits}e${exponent}`);
}

function exponentOf(value: number): number {
  return Number(value.toExponential().split('e')[1]);
}

/** The finest step of 1, 2 or 5 times a power of ten that makes at most `most` intervals. */
function linearTicks({ min, max }: Range, most: number, integer: boolean): Tick[] {
  const roughStep = Math.max(((max - min) / most) * (1 - 1e-9), integer ? 1 : 0);
  const exponent = exponentOf(roughStep);
  const factor = [1, 2, 5].find((digit) => decimal(digit, exponent) >= roughStep) ?? 10;
  const step = decimal(factor, exponent);
  const first = Math.ceil(min / step - 1e-9);
  const count = Math.floor(max / step + 1e-9) - first + 1;
  if (count < 2 && most < 12 && !(integer && step === 1)) {
    return linearTicks({ min, max }, most + 1, integer);
  }
  const values = Array.from({ length: count }, (_, i) => decimal((first + i) * factor, exponent));
  const decimals = Math.max(0, -exponentOf(step));
  const largest = Math.max(...values.map(Math.abs));
  const plain = largest >= 1e-3 && largest < 1e6;
  return values.map((value) => ({
    value,
    label: plain || value === 0 ? fixed(value, decimals) : scientific(value),
  }));
}

function logTicks(range: Range, most: number, integer: boolean): Tick[] {
  const choices = [multiples(range, [1, 2, 5]), multiples(range, [1, 3]), multiples(range, [1])];
  if (choices[0].length < 3) {
    return linearTicks(range, Math.min(most, 5), integer);
  }
  const stride = Math.ceil(choices[2].length / (most + 1));
  const values =
    choices.find((choice) => choice.length <= most + 1) ??
    choices[2].filter((value) => exponentOf(value) % stride === 0);
  const plain = values.every((value) => value >= 1e-3 && value <= 1e4);
  return values.map((value) => ({
    value,
    label: plain
      ? fixed(value, Math.max(0, -exponentOf(value)))
      : scientific(value, { bareUnit: true }),
  }));
}

function multiples({ min, max }: Range, digits: number[]): number[] {
  const values: number[] = [];
  for (let exponent = exponentOf(min); exponent <= exponentOf(max) + 1; exponent++) {
    values.push(...digits.map((digit) => decimal(digit, exponent)));
  }
  return values.filter((value) => value >= min * (1 - 1e-9) && value <= max * (1 + 1e-9));
}

function fixed(value: number, decimals: number): Label {
  if (decimals === 0 && Math.abs(value) >= 1e4) {
    return [{ math: formatCount(value).replace(',', '{,}') }];
  }
  return [{ math: value === 0 ? '0' : value.toFixed(decimals) }];
}

function scientific(value: number, { bareUnit = false } = {}): Label {
  const digits = value.toExponential().split('e')[0];
  const factor = bareUnit && digits === '1' ? '' : `${digits}{\\times}`;
  return [{ math: `${factor}10^{${exponentOf(value)}}` }];
}
