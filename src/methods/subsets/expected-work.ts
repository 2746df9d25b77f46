/** How long best subset is likely to take, for a caller that must decide whether to start it. */
import { EXACT_COLUMNS } from './best-subsets';
import { OPERATIONS_A_SECOND } from './budget';
import { power } from '../../model/core/power';

interface Workload {
  n: number;
  p: number;
  signals: number;
  /** The largest size that the caller is likely to draw. */
  reach: number;
}

/** On one core. Fitted to counts on Gaussian designs, and right to within a factor of about ten. */
export function expectedSeconds(
  { n, p, signals, reach }: Workload,
  { maxSize, budget }: { maxSize?: number; budget: number },
): number {
  const largest = Math.min(n, p, maxSize ?? Math.max(n / 2, reach));
  const swaps = largest * p * (3 * n + 8 * largest);
  // Little is pruned among signals of like size, and nothing among more columns than rows.
  const tree = p > n ? 2 ** (p + 1) : 3000 * power(1.33, p) + power(2, (p + signals) / 2);
  const proof = p > EXACT_COLUMNS ? 0 : Math.min(tree, 100 * power(p, largest));
  return Math.min(budget, (swaps + proof) / OPERATIONS_A_SECOND);
}
