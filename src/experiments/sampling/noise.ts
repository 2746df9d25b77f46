/** Draws the noise z of y = Xβ + σz. Every kind has mean 0 and variance 1, so σ keeps its meaning. */
import { Random } from '../../numerics/random';
import type { Setting } from '../spec/setting';

/**
 * Gives the entries of one replicate's z in turn. Both heavy-tailed laws are a normal times an
 * independent scale. The scales have a stream of their own, so cases with one seed share the normals.
 */
export function noiseSampler({ seed, noise }: Setting, replicate: number): () => number {
  const normals = new Random(seed, 'noise', replicate);
  if (!noise) {
    return () => normals.normal();
  }
  const scales = new Random(seed, 'tails', replicate);
  if (noise.kind === 'laplace') {
    return () => normals.normal() * Math.sqrt(-Math.log(scales.uniform()));
  }
  // Student's t is z·√(df/χ²), whose variance is df/(df − 2).
  return () => normals.normal() * Math.sqrt((noise.df - 2) / scales.chiSquared(noise.df));
}
