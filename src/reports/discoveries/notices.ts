/** What a procedure did with the awkward columns of a design. */
import type { PreparedProcedure } from '../../discoveries/run';
import { countOf, listOf } from '../../model/core/format';
import type { RegressionData } from '../../model/core/regression';
import type { Notice } from '../../model/core/notice';
import { PROCEDURES } from '../../model/discoveries/procedures';

/** Of this many variables, half must stand out before knockoffs select any at a level of 10%. */
const FEW_VARIABLES = 20;

/** `readNotices` are those of the reader, which say whether it coded any factor. */
export function designNotices(
  { spec, candidates }: PreparedProcedure,
  { names, y, binary }: RegressionData,
  readNotices: readonly Notice[],
): Notice[] {
  const { copies, dependent, penaltyFactors } = candidates;
  const named = (group: number[]): string[] => group.map((j) => names[j]);
  const sets = (groups: number[][]): string =>
    listOf(groups.map((group) => `{${listOf(named(group), 12)}}`));
  const notices = [...candidates.notices];

  if (binary) {
    const larger = binary.labels[Number(y.every((value) => value <= binary.modelled))];
    const message =
      `The response has two values, and a sign of + goes with ${larger}. Statistics, and the Lasso ` +
      'whose lists are judged, use squared error, so they are not log-odds.';
    notices.push({ code: 'binary-response', message });
  }
  if (copies.length > 0) {
    const message =
      `Some columns are copies of each other, up to scale: ${sets(copies)}. No data can tell them ` +
      'apart, so the first of each group is tested, and stands for the group.';
    notices.push({ code: 'duplicate-columns', message });
  }
  if (dependent.length > 0) {
    const message =
      `Some columns are linearly dependent: ${sets(dependent)}. Their coefficients are not ` +
      'defined, so they are adjusted for and not tested. Exclude one of each group to test the rest.';
    notices.push({ code: 'dependent-columns', message });
  }
  if (readNotices.some(({ code }) => code === 'factor-coded')) {
    const message =
      'Each indicator of a factor counts as a variable: it is selected when its level differs ' +
      'from the baseline. A factor is not tested as a whole.';
    notices.push({ code: 'factor-levels-tested', message });
  }
  const { filter, label } = PROCEDURES[spec.name];
  if (filter === 'knockoff' && candidates.p <= FEW_VARIABLES && candidates.gram) {
    const message =
      'Knockoffs select at least 10 variables at a level of 10%, or none, and this design has only ' +
      `${countOf(candidates.p, 'variable')} to test.`;
    const label = 'Select by t-tests, which can give a short list';
    const remedies = [{ option: 'procedure', value: 'bh', label }];
    notices.push({ code: 'few-variables', message, remedies });
  }
  if (filter !== 'knockoff' && penaltyFactors.some((factor) => factor !== 1)) {
    const message =
      `${label} treats all variables alike, so the sizes of the penalty factors have no effect ` +
      'on its list. Unpenalised columns are adjusted for.';
    notices.push({ code: 'penalty-factors-unused', message });
  }
  return notices;
}
