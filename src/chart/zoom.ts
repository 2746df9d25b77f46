import type { Frame, Range, Ranges } from './scale';
import type { Position } from './surface';

/** Past this, neighbouring ticks would need more digits than an axis has room for. */
const DEEPEST = 1e-5;

/**
 * The view after magnifying it by `factor` about a position and then dragging it by `shift`. It
 * stays inside the `full` frame, which has the same box; undefined when it covers all of that.
 */
export function zoomed(
  view: Frame,
  full: Frame,
  { factor = 1, about, shift = { x: 0, y: 0 } }: ZoomStep,
): Ranges | undefined {
  const { left, top, right, bottom } = view.box;
  const along = (side: 'x' | 'y', start: number, end: number): { range: Range; whole: boolean } => {
    const toFull = (position: number): number => full[side].place(view[side].valueAt(position));
    const pivot = about?.[side] ?? (start + end) / 2;
    const present = toFull(end) - toFull(start);
    const size = Math.min(end - start, Math.max(present / factor, DEEPEST * (end - start)));
    const wanted = toFull(pivot - shift[side]) - (size * (pivot - start)) / (end - start);
    const from = Math.max(start, Math.min(wanted, end - size));
    return { range: full[side].between(from, from + size), whole: size > 0.999 * (end - start) };
  };
  const [x, y] = [along('x', left, right), along('y', top, bottom)];
  return x.whole && y.whole ? undefined : { x: x.range, y: y.range };
}

export interface ZoomStep {
  factor?: number;
  about?: Position;
  shift?: Position;
}
