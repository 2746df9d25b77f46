import { InputError } from '../model/core/errors';
import { mention } from '../model/core/remedy';
import type { Pin, ResolvedPin } from '../model/protocol/diagram';
import { effectsSchema, type Effect } from '../model/theory/prior';
import type { PriorModel } from '../model/theory/theory';
import {
  scenarioSchema,
  type Prior,
  type ScenarioOptions,
  type Scenario,
} from '../model/theory/scenario';

/** Beyond these, λ and the mean squared error would overflow or vanish. */
const SIZE_RANGE = [1e-50, 1e50];

/** Checks each option, and that together they describe one scenario. */
export function resolveScenario(options: ScenarioOptions): Scenario {
  const { error } = scenarioSchema.safeParse(options);
  if (error) {
    throw new InputError(error.issues[0].message);
  }
  const size = resolveSize(options);
  const prior = resolvePrior(options);
  return prior ? { ...size, prior, model: modelAt(size, prior, size.delta) } : size;
}

export function resolvePin(pin: Pin): ResolvedPin {
  return { ...pin, scenario: resolveScenario(pin.scenario) };
}

/** The prior with another number of rows. Entries of a fixed variance then add to the signal. */
export function modelAt(scenario: Scenario, prior: Prior, delta: number): PriorModel {
  const { epsilon, counts } = scenario;
  const { effects, sigma, variance } = prior;
  const columnNorm = counts && variance ? Math.sqrt(delta * counts.p * variance) : 1;
  return { delta, epsilon, effects, sigma, columnNorm };
}

function resolveSize({ delta, epsilon, n, p, k }: ScenarioOptions): Scenario {
  const hasRatio = delta !== undefined || epsilon !== undefined;
  const hasCount = n !== undefined || p !== undefined || k !== undefined;
  if (delta !== undefined && epsilon !== undefined && !hasCount) {
    return { delta, epsilon };
  }
  if (hasRatio || n === undefined || p === undefined || k === undefined) {
    throw new InputError(
      `Give either ${mention('delta')} and ${mention('epsilon')}, or ${mention('n')}, ${mention('p')} and ${mention('k')}${hasRatio && hasCount ? ', but not a mix of them' : ''}.`,
    );
  }
  if (k >= p) {
    throw new InputError(
      `k must lie between 1 and p − 1 = ${p - 1}, so that ε = k/p is below 1. Here k = ${k}.`,
    );
  }
  return { delta: n / p, epsilon: k / p, counts: { n, p, k } };
}

function resolvePrior({ effects, sigma, variance, n }: ScenarioOptions): Prior | undefined {
  if (effects === undefined) {
    if (sigma !== undefined || variance !== undefined) {
      throw new InputError(
        `${mention('sigma')} and ${mention('variance')} need ${mention('effects')}: q* is the same for any noise and any scale.`,
      );
    }
    return undefined;
  }
  if (sigma === undefined) {
    throw new InputError(
      `${mention('effects')} needs ${mention('sigma')}, the noise’s standard deviation (0 for none).`,
    );
  }
  if (variance !== undefined && n === undefined) {
    throw new InputError(
      `${mention('variance')} needs ${mention('n')}, ${mention('p')} and ${mention('k')}, since an effect then grows with √n.`,
    );
  }
  const prior = { effects: parseEffects(effects), sigma, variance };
  checkSizes([...prior.effects.map(({ value }) => value), sigma || 1, variance ?? 1]);
  return prior;
}

function checkSizes(values: number[]): void {
  const [least, most] = SIZE_RANGE;
  const stray = values.find((value) => Math.abs(value) < least || Math.abs(value) > most);
  if (stray !== undefined) {
    throw new InputError(
      `Effects, σ and the variance must lie between ${least} and ${most} in size, and ${stray} does not. Change their units.`,
      { code: 'bad-effects' },
    );
  }
}

/** Reads "4" or "50:0.5, 0.1:0.5". */
function parseEffects(text: string): Effect[] {
  const pairs = text
    .replaceAll('−', '-')
    .split(':')
    .map((part) => part.trim())
    .join(':')
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((item) => item.split(':').map((part) => (part === '' ? NaN : Number(part))));
  const parsed = effectsSchema.safeParse(pairs.map(([value, weight]) => ({ value, weight })));

  // "0,5:1" and "4:0,5" must not pass for two effects, so all have a weight or none has.
  if (pairs.some((pair) => pair.length > 2 || pair.length !== pairs[0].length)) {
    throw effectsError(text, 'Give one weight to every effect, or to none.');
  }
  if (parsed.error) {
    throw effectsError(text, parsed.error.issues[0].message);
  }
  return parsed.data;
}

function effectsError(text: string, cause: string): InputError {
  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return new InputError(
    `Cannot read the effects “${shown}”. ${cause} Write value:weight pairs with decimal points, such as 50:0.5,0.1:0.5.`,
    { code: 'bad-effects' },
  );
}
