/** Moving along a stored path. */
import { type PathPoint, pointsOf, type StoredPath } from '../model/stored-path';
import { fitAt } from '../solvers/data-path';

/**
 * Gives the fit at any position. A path of knots is linear in λ, so that is the exact solution,
 * down to the path's end. Any other path gives the nearest point that was solved.
 */
export function pathReader(path: StoredPath): (position: number) => PathPoint {
  const points = pointsOf(path);
  if (path.shape !== 'knots') {
    const distance = (point: PathPoint, position: number): number =>
      Math.abs(point.position - position);
    return (position) =>
      points.reduce((best, point) =>
        distance(point, position) < distance(best, position) ? point : best,
      );
  }

  const knots = points.map((point) => ({ ...point, lambda: point.position }));
  const end = { ...knots[knots.length - 1], reason: 'complete' as const };
  const line = { p: path.p, knots: knots.slice(0, -1), end };
  return (asked) => {
    const position = Math.max(asked, end.lambda);
    return { position, ...fitAt(line, position) };
  };
}
