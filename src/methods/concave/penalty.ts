/**
 * A concave penalty made of quadratic pieces. Sizes are u = ‖x_j‖²·|b_j|, in the units of λ, so that
 * each coordinate's own problem is convex whatever the scale of its column.
 */

/** For from·λ < u ≤ to·λ, the penalty's slope in |b_j| is level·λ − bend·u. */
export interface Piece {
  from: number;
  to: number;
  level: number;
  bend: number;
}

/** By rising size; the last has no end. */
export type Penalty = readonly Piece[];

export function pieceAt(penalty: Penalty, size: number, lambda: number): Piece {
  let index = 0;
  while (size > penalty[index].to * lambda) {
    index++;
  }
  return penalty[index];
}

export function holds({ from, to }: Piece, size: number, lambda: number): boolean {
  return size > from * lambda && size <= to * lambda;
}

/** The best signed size of one coordinate, given what it would be without a penalty. */
export function threshold(penalty: Penalty, unpenalized: number, lambda: number): number {
  let size = 0;
  for (let index = 0; index < penalty.length; index++) {
    const { to, level, bend } = penalty[index];
    size = (Math.abs(unpenalized) - level * lambda) / (1 - bend);
    if (size <= to * lambda) {
      break;
    }
  }
  return size > 0 ? Math.sign(unpenalized) * size : 0;
}

export const CONCAVITY =
  'Where the penalty turns flat, in multiples of λ. Larger is more like the Lasso.';
