import betainc from '@stdlib/math-base-special-betainc';

/** P(T > t) under Student's law, to full relative precision however far out t is. */
export function studentTail(t: number, degrees: number): number {
  const squared = t * t;
  // Each form of the incomplete beta function is given its argument without a cancellation.
  const bothTails =
    squared < degrees
      ? betainc(squared / (degrees + squared), 0.5, degrees / 2, true, true)
      : betainc(degrees / (degrees + squared), degrees / 2, 0.5, true, false);
  return t > 0 ? bothTails / 2 : 1 - bothTails / 2;
}
