/**
 * The compatibility problem for one sign pattern σ of b_S:
 *
 *     minimise ‖Xb‖²  subject to  σᵀb_S = 1 and ‖b_N‖₁ ≤ L.
 *
 * Every such b has ‖b_S‖₁ ≥ 1 and so lies in the cone, and the cone's minimiser is feasible for its
 * own signs. So φ² is s/n times the least of these minima, though b_S is not held to the signs σ.
 *
 * With G = X_SᵀX_S, κ = σᵀG⁻¹σ, θ = X_NᵀX_S G⁻¹σ and W the part of X_N orthogonal to X_S, the best
 * b_S leaves ‖W b_N‖² + (1 + θᵀb_N)²/κ. That is a Lasso in its constrained form, which the homotopy
 * solves exactly: its design is W over one row θᵀ/√κ, and its response is zero but for −1/√κ there.
 */
import type { Monitor } from '../../model/core/monitor';
import type { SparseVector } from '../../model/core/regression';
import { type Arena, withArena } from '../../numerics/arena';
import { axpy, combineColumns, dot, l2Norm, transposeTimes } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { DenseDesign } from '../../solvers/design';
import { coefficientsAt, type Knot, solvePath } from '../../solvers/path';
import { SIGNIFICANT } from '../../solvers/tolerances';
import { l1Norm, lambdaAtNorm, rssAtKnot } from '../l1-norm';
import { type ColumnSpan, columnsOutside } from '../support/span';

export interface RatioBounds {
  /** Proved: no b in the cone, with the signs searched, has a smaller ratio s‖Xb‖²/(n‖b_S‖₁²). */
  lower: number;
  /** The ratio of `direction`. */
  upper: number;
  /** A point of the cone with ‖b_S‖₁ = 1. The support's entries come first, in its order. */
  direction: SparseVector;
}

/** Bounds the rounding error of an inner product of n terms, relative to the two norms. */
export function productError(n: number): number {
  return (n + 2) * Number.EPSILON;
}

export class PatternSolver {
  private readonly others: number[];
  /** W, with a last row for each pattern to fill in. The support's columns are zero. */
  private readonly reduced: Matrix;
  private readonly image: Float64Array;
  private readonly products: Float64Array;

  constructor(
    arena: Arena,
    private readonly design: DenseDesign,
    private readonly span: ColumnSpan,
    private readonly cone: number,
    monitor: Monitor,
  ) {
    this.others = columnsOutside(span);
    this.image = arena.vector(design.x.rows);
    this.products = arena.vector(design.p);
    this.reduced = new Matrix(arena, design.x.rows + 1, design.p);
    for (const j of this.others) {
      monitor();
      const column = design.x.column(j);
      this.image.set(column);
      axpy(-1, span.combine(span.regress(column)), this.image);
      if (l2Norm(this.image) > SIGNIFICANT * design.norms[j]) {
        this.reduced.column(j).set(this.image);
      }
    }
  }

  /** It stops short once the pattern is sure not to get below the ratio `toBeat`. */
  solve(signs: Int8Array, toBeat: number, monitor: Monitor): RatioBounds {
    const { span, design, image } = this;
    const v = span.solve(signs);
    const kappa = v.reduce((sum, value, k) => sum + value * signs[k], 0);
    const factor = span.size / design.x.rows;
    const outside = this.solveOutside(span.gramTimes(v), kappa, toBeat / factor, monitor);

    combineColumns(design.x, outside.columns, outside.values, image);
    const explained = span.regress(image);
    const step = explained.reduce((sum, value, k) => sum + value * signs[k], 1) / kappa;
    const inside = v.map((value, k) => step * value - explained[k]);
    axpy(1, span.combine(inside), image);

    const size = l1Norm(inside);
    return {
      lower: factor * this.certify(signs) ** 2,
      upper: (factor * dot(image, image)) / size ** 2,
      direction: {
        columns: Int32Array.from([...span.columns, ...outside.columns]),
        values: Float64Array.from([...inside, ...outside.values], (value) => value / size),
      },
    };
  }

  /** b_N: the point of the reduced Lasso path with ℓ1 norm L, or the path's end. */
  private solveOutside(
    theta: Float64Array,
    kappa: number,
    toBeat: number,
    monitor: Monitor,
  ): SparseVector {
    const { design, span, cone, reduced } = this;
    const last = design.x.rows;
    const root = Math.sqrt(kappa);
    for (const j of this.others) {
      const negligible = Math.abs(theta[j]) <= SIGNIFICANT * root * design.norms[j];
      reduced.data[j * reduced.stride + last] = negligible ? 0 : theta[j] / root;
    }
    return withArena((arena) => {
      const response = arena.vector(last + 1).fill(-1 / root, last);
      const maxRank = design.maxRank - span.size + 1;
      const problem = new DenseDesign(arena, reduced, response, { maxRank });
      const stop = (knot: Knot): boolean => {
        const room = cone - l1Norm(knot.coefficients.values);
        const rss = rssAtKnot(problem, knot);
        // What `certify` will find at this knot.
        return room <= 0 || rss - knot.lambda * room > Math.sqrt(rss * toBeat);
      };
      const path = solvePath(problem, { stop, monitor: () => monitor() });
      return coefficientsAt(path, lambdaAtNorm(path, cone));
    });
  }

  /**
   * Weak duality. For any u, and any b in the cone with signs σ and ‖b_S‖₁ = 1,
   *
   *     ‖u‖‖Xb‖ ≥ uᵀXb ≥ min over S of σ_j x_jᵀu − L · max over N of |x_jᵀu|.
   *
   * It is tight at u = Xb of the minimiser. The products come straight from X and are widened by
   * their rounding error, so the bound holds whatever the solver did.
   */
  private certify(signs: Int8Array): number {
    const { design, span, image, products } = this;
    const norm = l2Norm(image);
    const error = productError(design.x.rows);
    const slack = (j: number): number => error * norm * design.norms[j];
    transposeTimes(design.x, image, products);

    const least = span.columns.reduce(
      (found, j, k) => Math.min(found, signs[k] * products[j] - slack(j)),
      Infinity,
    );
    const most = this.others.reduce(
      (found, j) => Math.max(found, Math.abs(products[j]) + slack(j)),
      0,
    );
    const margin = least - this.cone * most;
    return margin > 0 ? ((1 - error) * margin) / norm : 0;
  }
}
