import { listOf } from '../../model/core/format';
import { withArena } from '../../numerics/arena';
import { axpy, combineColumns, dot, l2Norm } from '../../numerics/linear';
import { Random } from '../../numerics/random';
import type { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';
import { TIE } from '../../solvers/tolerances';
import { type Block, entryLambda } from './block';

/**
 * Groups with the same Z_gZ_gᵀ, such as a region's name and its code, can share their fit in any way
 * at the same cost. Only the first is kept, as the Lasso does with copies of a column.
 */
export function withoutCopies(context: FitContext, design: DenseDesign, blocks: Block[]): Block[] {
  const scores = blocks.map((block) => entryLambda(design, block));
  const order = [...blocks.keys()]
    .filter((g) => scores[g] > 0)
    .sort((a, b) => scores[a] - scores[b]);
  const runs: number[][] = [];
  order.forEach((g, k) => {
    const ties = scores[g] - scores[order[k - 1]] <= TIE * blocks[g].norm * design.responseNorm;
    return ties ? runs[runs.length - 1].push(g) : runs.push([g]);
  });
  const sets = runs
    .filter((run) => run.length > 1)
    .flatMap((run) =>
      copiesAmong(
        design,
        run.sort((a, b) => a - b).map((g) => blocks[g]),
      ),
    );
  if (sets.length === 0) {
    return blocks;
  }
  // A fold's or a replicate's notice could name nothing that the user knows.
  if (!context.isOneOfMany) {
    const { names } = context.data;
    const listed = sets.map((set) => `{${listOf(set.map(({ columns }) => names[columns[0]]))}}`);
    const message =
      `Some groups, named here by their first columns, are copies of each other: ${listOf(listed)}. ` +
      'The group Lasso cannot tell them apart; the first of each carries the fit.';
    context.notices.push({ code: 'duplicate-columns', message });
  }
  const copies = new Set(sets.flatMap((set) => set.slice(1)));
  return blocks.filter((block) => !copies.has(block));
}

/** Tells them by what Z_gZ_gᵀ makes of one vector without a pattern. */
function copiesAmong({ x }: DenseDesign, blocks: Block[]): Block[][] {
  return withArena((arena) => {
    const random = new Random(1, 'design');
    const probe = arena.copyOf(Array.from({ length: x.rows }, () => random.normal()));
    const gap = arena.vector(x.rows);
    const sets: { image: Float64Array; print: number; blocks: Block[] }[] = [];
    for (const block of blocks) {
      const image = arena.vector(x.rows);
      const weights = block.coordinates.map((j) => dot(x.column(j), probe));
      combineColumns(x, block.coordinates, weights, image);
      const print = l2Norm(image);
      const slack = TIE * block.norm ** 2 * l2Norm(probe);
      const set = sets.find((other) => {
        if (Math.abs(other.print - print) > slack) {
          return false;
        }
        gap.set(image);
        axpy(-1, other.image, gap);
        return l2Norm(gap) <= slack;
      });
      if (set) {
        set.blocks.push(block);
      } else {
        sets.push({ image, print, blocks: [block] });
      }
    }
    return sets.map((set) => set.blocks).filter(({ length }) => length > 1);
  });
}
