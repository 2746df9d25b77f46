import { spanSupport } from '../../../src/checks/support/span';
import { withArena } from '../../../src/numerics/arena';
import { Random } from '../../../src/numerics/random';
import { prepareProblem } from '../../../src/solvers/problem';
import { dataOf, draw, FAMILIES } from '../solvers/designs';

export const RAW = { intercept: false, standardize: false };
export const STANDARD = { intercept: true, standardize: true };
export const quiet = () => undefined;

export function designOf(columns) {
  return dataOf(columns, new Array(columns[0].length).fill(0));
}

export function drawDesign(family, seed, n, p) {
  return designOf(FAMILIES[family](new Random(seed, 'design'), n, p));
}

/** p + 1 rows with XᵀX/n = (1 − ρ)I + ρ11ᵀ exactly. */
export function equicorrelated(p, rho) {
  const entry = (i, j) => Math.sqrt((p + 1) * (i === j ? 1 - rho : i === p ? rho : 0));
  return designOf(draw(p, (j) => draw(p + 1, (i) => entry(i, j))));
}

export function withSupport(data, settings, support, work) {
  return withArena((arena) => {
    const { design } = prepareProblem(arena, data, settings);
    return work(design, spanSupport(arena, design.x, support, data.names));
  });
}
