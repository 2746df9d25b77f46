/** Checks that one setting's keys fit together, and fills in their defaults. */
import path from 'node:path';
import type { DesignKeys, DesignKind, SettingKeys, SignalKeys } from './schema';
import { KEYS_OF_DESIGN, tableOptionsSchema } from './schema';
import {
  mapFiles,
  usesGramSampler,
  type CoefficientSource,
  type Setting,
  type Signal,
} from './setting';
import { methodLabel, methodSchema, type MethodSpec } from '../methods';
import type { Effect } from '../../model/theory/prior';
import { quotedList } from '../../model/core/requirement';
import { plain } from '../../model/figure/label';
import { KeyError } from './issue';
import { checkSize, resolveNoise } from './resolve-noise';

type Resolved = Omit<Setting, 'case' | 'swept'>;

function checkKeysOfKind(kind: DesignKind, keys: DesignKeys): void {
  if (keys.sampling === 'gram' && kind !== 'gaussian') {
    const message = 'The "gram" sampler is for independent Gaussian designs. Remove "sampling".';
    throw new KeyError(['design', 'sampling'], message);
  }
  const taken = KEYS_OF_DESIGN[kind];
  const stray = Object.keys(keys).find((key) => ![...taken, 'kind', 'sampling'].includes(key));
  if (stray !== undefined) {
    const message = `A design of kind "${kind}" takes ${quotedList(taken)}, but not "${stray}".`;
    throw new KeyError(['design', stray], message);
  }
}

function resolveDesign(keys: DesignKeys, folder: string): Setting['design'] {
  const kind = keys.kind ?? 'gaussian';
  checkKeysOfKind(kind, keys);
  const required = <Key extends keyof DesignKeys>(key: Key): NonNullable<DesignKeys[Key]> => {
    const value = keys[key];
    if (value === undefined) {
      throw new KeyError(['design', key], `A "design" of kind "${kind}" needs "${key}".`);
    }
    return value as NonNullable<DesignKeys[Key]>;
  };

  if (kind === 'file') {
    const options = tableOptionsSchema.strip().parse(keys);
    const source = { ...options, path: required('path') };
    return { kind, source: mapFiles(source, (file) => path.resolve(folder, file)) };
  }
  const size = { n: required('n'), p: required('p'), variance: keys.variance ?? 1 / required('n') };
  if (kind !== 'ar1' && (keys.rho ?? 0) < 0) {
    throw new KeyError(
      ['design', 'rho'],
      `"rho" must be at least 0 in a design of kind "${kind}".`,
    );
  }
  switch (kind) {
    case 'gaussian':
      return { kind, ...size, sampling: keys.sampling ?? 'matrix' };
    case 'rademacher':
      return { kind, ...size };
    case 'genotype':
      return { kind, ...size, maf: keys.maf ?? 0.3 };
    case 'block':
      return { kind, ...size, rho: required('rho'), blockSize: required('blockSize') };
    default:
      return { kind, ...size, rho: required('rho') };
  }
}

function signalSize({ k, epsilon, positions }: SignalKeys): Signal['size'] {
  if (epsilon !== undefined && (k !== undefined || Array.isArray(positions))) {
    const other = k === undefined ? 'named "positions"' : '"k"';
    throw new KeyError(['signal', 'epsilon'], `Give "epsilon" or ${other}, not both.`);
  }
  if (Array.isArray(positions)) {
    if (new Set(positions).size < positions.length) {
      throw new KeyError(['signal', 'positions'], 'A column is named twice. Remove one.');
    }
    if (k !== undefined && k !== positions.length) {
      const message = `"k" is ${k}, but "positions" names ${positions.length}. Leave "k" out.`;
      throw new KeyError(['signal', 'k'], message);
    }
    return { k: positions.length };
  }
  if (k !== undefined) {
    return { k };
  }
  if (epsilon === undefined) {
    throw new KeyError(['signal', 'k'], 'The "signal" needs a count "k" or a share "epsilon".');
  }
  return { epsilon };
}

function normalised(effects: Effect[]): Effect[] {
  effects.forEach(({ value, weight }, index) => {
    checkSize(value, ['signal', 'effects', index, 'value']);
    checkSize(weight, ['signal', 'effects', index, 'weight']);
  });
  const total = effects.reduce((sum, { weight }) => sum + weight, 0);
  return effects.map(({ value, weight }) => ({ value, weight: weight / total }));
}

/** Either choice bends a comparison in its own way, so neither is made for the user. */
const FIT_NEEDS_POSITIONS =
  'A "fit" needs "positions". "own" keeps the columns that the Lasso chose, which favours the Lasso ' +
  'over other methods. "random" deals the effects to other columns, which favours none, but with ' +
  'correlated columns changes the signal-to-noise ratio unless you give "snr".';

/** A file's coefficients stay at their own columns, unless they are to be moved. */
function givenSignal(keys: SignalKeys, source: CoefficientSource): Signal {
  const { signs = 'fixed', positions } = keys;
  const own = 'fit' in source ? 'fit' : 'coefficients';
  const rivals = ['k', 'epsilon', 'effects', 'fit'] as const;
  const rival = rivals.find((key) => key !== own && keys[key] !== undefined);
  if (rival) {
    throw new KeyError(['signal', rival], `Give "${rival}" or "${own}", not both.`);
  }
  if (positions === undefined && own === 'fit') {
    throw new KeyError(['signal', 'fit'], FIT_NEEDS_POSITIONS);
  }
  if (positions === 'first' || Array.isArray(positions)) {
    const message = `With "${own}" the signals have their own columns. Make "positions" "own" or "random".`;
    throw new KeyError(['signal', 'positions'], message);
  }
  const placed = positions === 'random' ? positions : [];
  return { size: { k: 0 }, effects: [], signs, positions: placed, source };
}

function resolveSignal(keys: SignalKeys, folder: string): Signal {
  const { coefficients, column, fit } = keys;
  if (coefficients !== undefined) {
    return givenSignal(keys, { path: path.resolve(folder, coefficients), column });
  }
  if (column !== undefined) {
    throw new KeyError(['signal', 'column'], '"column" goes with a file of "coefficients".');
  }
  if (fit !== undefined) {
    return givenSignal(keys, { fit });
  }
  const size = signalSize(keys);
  if (!keys.effects) {
    const message = 'The "signal" needs "effects", such as [{ "value": 4, "weight": 1 }].';
    throw new KeyError(['signal', 'effects'], message);
  }
  const { signs = 'fixed', positions = 'random' } = keys;
  if (positions === 'own') {
    throw new KeyError(['signal', 'positions'], '"own" goes with "coefficients" or a "fit".');
  }
  return { size, effects: normalised(keys.effects), signs, positions };
}

/** Nothing for signals that are single columns. */
function signalGroups(
  { groupSize, grouped, positions, coefficients, fit }: SignalKeys,
  design: Setting['design'],
): Pick<Signal, 'groupSize' | 'ownGroups'> {
  const isOwn = grouped ?? (design.kind === 'file' && design.source.groups !== undefined);
  if (groupSize !== undefined && (isOwn || grouped === false)) {
    const rival = grouped === undefined ? 'the design’s "groups"' : '"grouped"';
    throw new KeyError(['signal', 'groupSize'], `Give "groupSize" or ${rival}, not both.`);
  }
  if (isOwn && design.kind !== 'file') {
    throw new KeyError(['signal', 'grouped'], '"grouped" needs a "file" design. Give "groupSize".');
  }
  if (!isOwn && groupSize === undefined) {
    return {};
  }
  if (positions === 'random' && (coefficients ?? fit) !== undefined) {
    const message =
      'Given coefficients cannot be moved from group to group. Make "positions" "own".';
    throw new KeyError(['signal', 'positions'], message);
  }
  return isOwn ? { ownGroups: true } : { groupSize };
}

/** The column that V1, V2, … names in a simulated design. */
export function simulatedColumn(name: string): number {
  return /^V[1-9]\d*$/.test(name) ? Number(name.slice(1)) - 1 : Infinity;
}

function checkSignalFits({ size, positions }: Signal, p: number): void {
  const names = Array.isArray(positions) ? positions : [];
  const unknown = names.findIndex((name) => simulatedColumn(name) >= p);
  if (unknown >= 0) {
    const message = `There is no column "${names[unknown]}". The columns are V1 to V${p}.`;
    throw new KeyError(['signal', 'positions', unknown], message);
  }
  if ('k' in size && size.k > p) {
    throw new KeyError(['signal', 'k'], `"k" is ${size.k}, but must be at most p = ${p}.`);
  }
}

/** An external method's file is found, and names the method unless a label does. */
function resolveMethod(method: MethodSpec, index: number, folder: string): MethodSpec {
  if (method.name !== 'external') {
    return method;
  }
  if (!method.path) {
    const example = '{ "name": "external", "label": "Mine", "path": "mine.csv" }';
    throw new KeyError(['methods', index], `An external method needs a "path", as in ${example}.`);
  }
  const label = method.label ?? path.parse(method.path).name;
  return { ...method, label, path: path.resolve(folder, method.path) };
}

function checkMethods(setting: Resolved): void {
  const labels = setting.methods.map((method) => plain(methodLabel(method)));
  setting.methods.forEach(({ name, label }, index) => {
    const fail = (message: string): never => {
      throw new KeyError(['methods', index], message);
    };
    const first = labels.indexOf(labels[index]);
    if (first < index) {
      fail(
        (label ?? setting.methods[first].label) === undefined
          ? `"${name}" is listed twice with the same options. Remove one.`
          : `Two methods are called "${labels[index]}". Give each its own "label".`,
      );
    }
    if (name !== 'lasso' && usesGramSampler(setting)) {
      fail(`"${name}" needs X, which "sampling": "gram" never draws. Use "sampling": "matrix".`);
    }
  });
}

export function resolveSetting(keys: SettingKeys, folder: string): Resolved {
  const { response = 'linear', replicates = 100, seed = 1, folds = 10 } = keys;
  const design = resolveDesign(keys.design ?? {}, folder);
  const setting: Resolved = {
    design,
    signal: {
      ...resolveSignal(keys.signal ?? {}, folder),
      ...signalGroups(keys.signal ?? {}, design),
    },
    ...resolveNoise(keys, design),
    methods: (keys.methods ?? [methodSchema.parse('lasso')]).map((method, index) =>
      resolveMethod(method, index, folder),
    ),
    ...{ response, replicates, seed, folds },
  };

  if (keys.signal?.fit && (design.kind !== 'file' || response === 'binary')) {
    throw new KeyError(['signal', 'fit'], '"fit" needs a "file" design and a linear response.');
  }
  if (response === 'binary' && usesGramSampler(setting)) {
    throw new KeyError(['design', 'sampling'], 'A binary response needs "sampling": "matrix".');
  }
  if (setting.design.kind !== 'file') {
    checkSignalFits(setting.signal, setting.design.p);
  }
  checkMethods(setting);
  return setting;
}
