/** Cutting shapes to a panel, and thinning them. */
import type { Box, Points } from './surface';

/** Rounding must not cut off a curve that runs along an axis. */
const SLACK = 1e-3;

/** Bounds the quadratic worst case of thinning, which a sawtooth reaches. */
const THINNING_WINDOW = 128;

export function contains(box: Box, x: number, y: number): boolean {
  return (
    x >= box.left - SLACK &&
    x <= box.right + SLACK &&
    y >= box.top - SLACK &&
    y <= box.bottom + SLACK
  );
}

export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** The pieces of a polyline that lie in the box. A NaN breaks the line. */
export function clipLine(xs: ArrayLike<number>, ys: ArrayLike<number>, box: Box): Points[] {
  const pieces: Points[] = [];
  let open: Points | undefined;
  for (let i = 0; i < xs.length; i++) {
    const inside = contains(box, xs[i], ys[i]);
    if (inside && open) {
      open.push(xs[i], ys[i]);
      continue;
    }
    const cut = i > 0 ? clipSegment(xs[i - 1], ys[i - 1], xs[i], ys[i], box) : undefined;
    if (open) {
      open.push(...(cut?.slice(2) ?? []));
      open = undefined;
    } else if (inside) {
      open = [...(cut?.slice(0, 2) ?? []), xs[i], ys[i]];
      pieces.push(open);
    } else if (cut) {
      pieces.push(cut);
    }
  }
  return pieces.filter((piece) => piece.length >= 4);
}

/** Liang and Barsky's method: narrow the segment's parameter by each pair of sides in turn. */
function clipSegment(x0: number, y0: number, x1: number, y1: number, box: Box): Points | undefined {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const [atLeft, atRight] = [(box.left - SLACK - x0) / dx, (box.right + SLACK - x0) / dx];
  const [atTop, atBottom] = [(box.top - SLACK - y0) / dy, (box.bottom + SLACK - y0) / dy];
  const enter = Math.max(0, Math.min(atLeft, atRight), Math.min(atTop, atBottom));
  const leave = Math.min(1, Math.max(atLeft, atRight), Math.max(atTop, atBottom));
  return enter <= leave
    ? [x0 + enter * dx, y0 + enter * dy, x0 + leave * dx, y0 + leave * dy]
    : undefined;
}

/** Sutherland and Hodgman's method: cut by each side in turn. */
export function clipPolygon(polygon: Points, box: Box): Points {
  const sides = [
    [0, box.left, 1],
    [0, box.right, -1],
    [1, box.top, 1],
    [1, box.bottom, -1],
  ];
  return sides.reduce((points, [coordinate, limit, inward]) => {
    const kept: Points = [];
    for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
      const before = inward * (points[j + coordinate] - limit);
      const now = inward * (points[i + coordinate] - limit);
      if (before < 0 !== now < 0) {
        const share = before / (before - now);
        kept.push(...[0, 1].map((k) => points[j + k] + share * (points[i + k] - points[j + k])));
      }
      if (now >= 0) {
        kept.push(points[i], points[i + 1]);
      }
    }
    return kept;
  }, polygon);
}

/** How far along the vector (dx, dy), from 0 to 1, it passes nearest to (x, y). */
export function nearestShare(x: number, y: number, dx: number, dy: number): number {
  return Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
}

/**
 * Drops points so that none of them is farther than `tolerance` from the line that remains
 * (Douglas and Peucker). Distances are to segments, so a path that doubles back keeps its turn.
 */
export function thin(points: Points, tolerance: number): Points {
  const kept = points.slice(0, 2);
  const keepUpTo = (first: number, last: number): void => {
    const dx = points[last] - points[first];
    const dy = points[last + 1] - points[first + 1];
    let farthest = 0;
    let greatest = tolerance * tolerance;
    for (let i = first + 2; i < last; i += 2) {
      const x = points[i] - points[first];
      const y = points[i + 1] - points[first + 1];
      const share = nearestShare(x, y, dx, dy);
      const [offX, offY] = [x - share * dx, y - share * dy];
      if (offX * offX + offY * offY > greatest) {
        greatest = offX * offX + offY * offY;
        farthest = i;
      }
    }
    if (farthest > 0) {
      keepUpTo(first, farthest);
      keepUpTo(farthest, last);
    } else {
      kept.push(points[last], points[last + 1]);
    }
  };
  for (let first = 0; first < points.length - 2; first += 2 * THINNING_WINDOW) {
    keepUpTo(first, Math.min(first + 2 * THINNING_WINDOW, points.length - 2));
  }
  return kept;
}
