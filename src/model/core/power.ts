import pow from '@stdlib/math-base-special-pow';

/**
 * In place of `**`, whose last digit differs between versions of Node, and so may between the editor
 * and a terminal. Whole powers of ten are the numbers that their decimals denote.
 */
export function power(base: number, exponent: number): number {
  return base === 10 && Number.isInteger(exponent) ? Number(`1e${exponent}`) : pow(base, exponent);
}
