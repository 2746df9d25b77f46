import type { RankSummary } from '../../../src/model/data/dataset';
import { formatCount, formatNumber } from '../../../src/model/core/format';
import type { Supervision } from '../../../src/model/protocol/protocol';
import { fact, h } from '../../shared/dom';
import { noticeList } from '../../shared/feedback';
import { host } from '../state';
import type { TabContext } from '../tab';
import { CostlySection } from './costly';

export class Rank extends CostlySection<RankSummary> {
  private readonly facts = h('dl', { class: 'facts' });
  private readonly sentence = h('p', { class: 'muted' });
  private readonly notices = noticeList();

  constructor(context: TabContext) {
    super(context, {
      title: 'Rank and conditioning',
      stage: 'Finding the rank',
      action: 'Compute Rank',
    });
    this.content.append(this.facts, this.sentence, this.notices.element);
  }

  refresh(): void {
    const { p, cheap } = this.context.summary();
    this.offer(p > 0, cheap.rank);
  }

  protected compute(supervision: Supervision): Promise<RankSummary> {
    return host.request('datasetRank', this.context.source(), supervision);
  }

  protected show(summary: RankSummary): void {
    const { rank, maxRank, conditionNumber } = summary;
    this.facts.replaceChildren(
      fact('Rank', formatCount(rank)),
      fact('Largest possible', formatCount(maxRank)),
      fact('Condition number', conditionNumber === null ? '–' : formatNumber(conditionNumber, 3)),
    );
    this.sentence.textContent = sentenceOf(summary);
    this.notices.set(summary.notices);
  }
}

function sentenceOf({ centred, standardized }: RankSummary): string {
  const treatment = [centred && 'centred', standardized && 'scaled'].filter(Boolean).join(' and ');
  return (
    `Of the predictors as they are fitted${treatment && `, ${treatment}`}. The condition number is ` +
    'the largest singular value over the smallest nonzero one.'
  );
}
