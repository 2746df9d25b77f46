/**
 * The solvers' tolerances. None is absolute: a correlation is measured against ‖x_j‖‖y‖ and a
 * coefficient against ‖y‖/‖x_j‖, so rescaling the data rescales the path.
 */

/** No column violates its KKT condition by more than this, at any λ of a path. */
export const EXACT = 1e-9;

/** An entry or exit counts only if, left out, it would be wrong by this much at λ = 0. */
export const SIGNIFICANT = 1e-11;

/** A column is a combination of others when they leave at most this share of its norm. */
export const RANK_TOLERANCE = 1e-10;

/** Events this close together happen at one knot. */
export const TIE = 1e-12;

/** The rounding error that the running correlations may gather before they are recomputed. */
export const DRIFT = EXACT / 5;

/** A generous rate at which c_j / ‖x_j‖ gathers error, for each unit that Σ |b_k|‖x_k‖ moves. */
export function roundingRate(activeCount: number): number {
  return (64 + activeCount) * Number.EPSILON;
}

/**
 * How large |c_j| / ‖x_j‖ must be at λ = 0 for column j to enter. Once the active columns have full
 * rank it can only be rounding error, which is borne for as long as the path stays exact.
 */
export function entryThreshold(
  { maxRank, responseNorm }: { maxRank: number; responseNorm: number },
  activeCount: number,
): number {
  return (activeCount < maxRank ? SIGNIFICANT : DRIFT) * responseNorm;
}
