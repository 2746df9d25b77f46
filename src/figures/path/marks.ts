/** The lines across a plot that mark where a rule chose. */
import { countOf, formatCount, formatNumber, listOf } from '../../model/core/format';
import type { Rule } from '../../model/figure/figure';
import type { NamedFit, PathOutline, Validation } from '../../model/path/path';
import { unitNames } from '../../model/path/selected';

function sizeOf({ coefficients }: NamedFit): string {
  return coefficients.some(({ group }) => group !== undefined)
    ? countOf(unitNames(coefficients).length, 'group')
    : `${formatCount(coefficients.length)} selected`;
}

export function validationRules(validation: Validation | undefined, withSizes = false): Rule[] {
  if (!validation) {
    return [];
  }
  const rule = (fit: NamedFit, subscript: string, dash: Rule['dash']): Rule => ({
    axis: 'x',
    value: fit.position,
    legend: [
      { math: `\\lambda_{${subscript}}` },
      ...(fit.gamma === undefined ? [] : [', ', { math: `\\gamma = ${formatNumber(fit.gamma)}` }]),
      ...(withSizes ? [` (${sizeOf(fit)})`] : []),
    ],
    colour: 'ink',
    dash,
  });
  return [
    rule(validation.fit1se, '\\mathrm{1se}', 'dashed'),
    rule(validation.fitMin, '\\min', 'dotted'),
  ];
}

/** Criteria that choose the same size share a rule. */
export function criterionRules({ marks }: PathOutline): Rule[] {
  const dashes = ['dashed', 'dotted', 'dash-dot'] as const;
  return [...new Set(marks.map(({ size }) => size))].map((value, index) => ({
    axis: 'x',
    value,
    legend: listOf(marks.filter(({ size }) => size === value).map(({ label }) => label)),
    colour: 'ink',
    dash: dashes[index % dashes.length],
  }));
}
