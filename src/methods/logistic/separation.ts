/** Separated classes have no maximum-likelihood fit, so only the penalty bounds the coefficients. */
import { countOf, listOf } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { Fit } from '../../model/core/regression';
import type { FitContext } from '../../solvers/estimator';

/** Whether a cut leaves no row on the other class's side. Without an intercept, it is at zero. */
function separates(scores: Float64Array, { data: { y }, settings }: FitContext): boolean {
  const least = [Infinity, Infinity];
  const most = [-Infinity, -Infinity];
  scores.forEach((score, i) => {
    least[y[i]] = Math.min(least[y[i]], score);
    most[y[i]] = Math.max(most[y[i]], score);
  });
  const isBelow = (top: number, bottom: number): boolean =>
    settings.intercept ? top <= bottom : top <= 0 && bottom >= 0;
  return isBelow(most[0], least[1]) || isBelow(most[1], least[0]);
}

/** What the last fit of a path proves: that some of its variables separate alone, or all together. */
export function separationNotices(context: FitContext, { coefficients }: Fit): Notice[] {
  const { n, x, names } = context.data;
  const { columns, values } = coefficients;
  const columnOf = (j: number): Float64Array => x.subarray(j * n, (j + 1) * n);
  const notice = (finding: string): Notice[] => [
    {
      code: 'separable-classes',
      message:
        `${finding} Coefficients then grow without bound as λ falls, so at a small λ their ` +
        'sizes reflect the penalty, and are no estimates of log-odds.',
    },
  ];

  const alone = [...columns].filter((j) => separates(columnOf(j), context)).map((j) => names[j]);
  if (alone.length > 0) {
    const subject = `${alone.length > 1 ? 'each of ' : ''}${listOf(alone)}`;
    return notice(
      `The classes are separated by ${subject}: beyond some value of it, every row has the same response.`,
    );
  }
  const scores = new Float64Array(n);
  columns.forEach((j, k) => columnOf(j).forEach((value, i) => (scores[i] += values[k] * value)));
  return columns.length > 0 && separates(scores, context)
    ? notice(
        `The classes are separable: the ${countOf(columns.length, 'variable')} at the end of the path tell them apart in every row.`,
      )
    : [];
}
