import { describeConvention } from '../../checks/kkt/convention';
import type { DesignData } from '../../data/dataset';
import type { SupportDescription } from '../../model/checks/check-results';
import { countOf, listOf } from '../../model/core/format';
import type { Report } from '../../model/core/report';

export function supportFacts(
  { support, signs, assumed }: SupportDescription,
  { settings }: DesignData,
): Report['facts'] {
  const named = support.map((name, k) =>
    signs ? `${name} (${signs[k].replace('-', '−')})` : name,
  );
  return [
    [
      assumed ? 'Support (assumed)' : 'Support',
      `${countOf(support.length, 'column')}: ${listOf(named, 12)}`,
    ],
    ['Convention', describeConvention(settings)],
  ];
}

/** How a headline on the condition of this name begins. */
export function conditionSubject(name: string, { assumed }: SupportDescription): string {
  return `${assumed ? 'For the assumed support, the' : 'The'} ${name} condition`;
}
