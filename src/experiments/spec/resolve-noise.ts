/** Checks the keys that say how much noise there is, and of what law. */
import { KeyError, keyName, type KeyPath } from './issue';
import type { SettingKeys } from './schema';
import { usesGramSampler, type Noise, type Setting } from './setting';

export const NOISE_KEYS = ['sigma', 'snr', 'noise'] as const;

/** Squares and products of such numbers stay far from overflow and underflow. */
export function checkSize(value: number, at: KeyPath): void {
  if (value !== 0 && (Math.abs(value) < 1e-30 || Math.abs(value) > 1e30)) {
    throw new KeyError(at, `${keyName(at)} must have a size from 1e-30 to 1e30.`);
  }
}

function resolveLaw({ noise }: SettingKeys, design: Setting['design']): Noise | undefined {
  const { kind = 'gaussian', df } = noise ?? {};
  if (kind !== 't' && df !== undefined) {
    throw new KeyError(['noise', 'df'], `Noise of kind "${kind}" takes no "df". Only "t" does.`);
  }
  if (kind === 'gaussian') {
    return undefined;
  }
  if (usesGramSampler({ design })) {
    const message =
      'The "gram" sampler is exact only for Gaussian noise. Use "sampling": "matrix".';
    throw new KeyError(['design', 'sampling'], message);
  }
  if (kind === 'laplace') {
    return { kind };
  }
  if (df === undefined) {
    throw new KeyError(['noise', 'df'], 'Noise of kind "t" needs "df", its degrees of freedom.');
  }
  return { kind, df };
}

function statedSigma({ sigma, snr, signal }: SettingKeys, design: Setting['design']): number {
  if (sigma !== undefined && snr !== undefined) {
    throw new KeyError(['snr'], 'Give "snr" or "sigma", not both: each decides the other.');
  }
  if (sigma !== undefined) {
    checkSize(sigma, ['sigma']);
    return sigma;
  }
  if (snr !== undefined || signal?.fit !== undefined) {
    return NaN;
  }
  if (signal?.coefficients !== undefined && design.kind === 'file') {
    const message =
      'These coefficients are in the units of your table, where σ = 1 would be arbitrary. ' +
      'Give "sigma" in the units of the response, or "snr".';
    throw new KeyError(['signal', 'coefficients'], message);
  }
  return 1;
}

/** What is at its default is left out, since a result's key is made of the setting. */
export function resolveNoise(
  keys: SettingKeys,
  design: Setting['design'],
): Pick<Setting, (typeof NOISE_KEYS)[number]> {
  if (keys.response === 'binary') {
    const stray = NOISE_KEYS.find((key) => keys[key] !== undefined);
    if (stray) {
      throw new KeyError([stray], `A binary response has no "${stray}". Remove it.`);
    }
    return { sigma: 0 };
  }
  const { snr } = keys;
  const noise = resolveLaw(keys, design);
  return { sigma: statedSigma(keys, design), ...(snr && { snr }), ...(noise && { noise }) };
}
