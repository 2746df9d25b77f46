import type { TradeoffPoint } from '../model/theory/theory';
import { fallingRootAbove } from './roots';

/** A point of a curve that a threshold α traces out as it falls. */
interface Sample extends TradeoffPoint {
  alpha: number;
  tau: number;
}

/** Curves start at this share of their last TPP: as α grows they reach 0 only in the limit. */
const FIRST_TPP = 1e-6;
const LONGEST_STEP = 0.01;
const LARGEST_NOISE_RATIO = 1.25;
const MOST_HALVINGS = 40;

/**
 * Samples a curve from where it leaves TPP 0 down to `end`, halving each step in α until its ends
 * are close in TPP, in FDP and in τ. An even grid will not do: with strong and weak effects, τ
 * falls by orders of magnitude while α hardly moves. It takes a few hundred points.
 */
export function sampleCurve<Point extends Sample>(
  pointAt: (alpha: number) => Point,
  end: Point,
): Point[] {
  const start = fallingRootAbove((alpha) => pointAt(alpha).tpp - FIRST_TPP * end.tpp, end.alpha);
  const points = [pointAt(start)];

  const isLong = (from: Point, to: Point): boolean =>
    Math.hypot((to.tpp - from.tpp) / end.tpp, to.fdp - from.fdp) > LONGEST_STEP ||
    Math.max(from.tau, to.tau) > LARGEST_NOISE_RATIO * Math.min(from.tau, to.tau);

  const extend = (from: Point, to: Point, halvings: number): void => {
    const alpha = (from.alpha + to.alpha) / 2;
    if (halvings < MOST_HALVINGS && to.alpha < alpha && alpha < from.alpha && isLong(from, to)) {
      const middle = pointAt(alpha);
      extend(from, middle, halvings + 1);
      extend(middle, to, halvings + 1);
    } else {
      points.push(to);
    }
  };

  extend(points[0], end, 0);
  return points;
}
