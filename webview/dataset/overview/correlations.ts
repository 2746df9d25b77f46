import type { CorrelatedPair, CorrelationSummary } from '../../../src/model/data/dataset';
import { formatNumber } from '../../../src/model/core/format';
import type { ShownCorrelations } from '../../../src/model/protocol/dataset';
import type { Supervision } from '../../../src/model/protocol/protocol';
import { FigureView } from '../../chart';
import { h } from '../../shared/dom';
import { noticeList } from '../../shared/feedback';
import { sortableTable } from '../../shared/table';
import { host } from '../state';
import type { TabContext } from '../tab';
import { CostlySection } from './costly';

export class Correlations extends CostlySection<ShownCorrelations> {
  private readonly sentence = h('p');
  private readonly notices = noticeList();
  private readonly figure: FigureView;
  private readonly details: HTMLElement;
  private readonly pairs = sortableTable<CorrelatedPair>({
    label: 'Most correlated pairs',
    columns: [
      { label: 'Most correlated', value: ({ first }) => first },
      { label: 'With', value: ({ second }) => second },
      {
        label: 'Correlation',
        value: ({ correlation }) => correlation,
        render: ({ correlation }) => correlation.toFixed(3),
      },
    ],
  });

  constructor(context: TabContext) {
    super(context, { title: 'Correlations', stage: 'Correlating', action: 'Compute Correlations' });
    const plot = h('div');
    this.figure = new FigureView(plot, { height: 300 });
    this.details = h('div', { class: 'columns' }, plot, this.pairs.element);
    this.content.append(this.sentence, this.notices.element, this.details);
  }

  refresh(): void {
    const { p, constantColumns, cheap } = this.context.summary();
    this.offer(p - constantColumns.length >= 2, cheap.correlations);
  }

  protected compute(supervision: Supervision): Promise<ShownCorrelations> {
    return host.request('datasetCorrelations', this.context.source(), supervision);
  }

  protected show({ summary, figure }: ShownCorrelations): void {
    this.sentence.textContent = sentenceOf(summary);
    this.notices.set(summary.notices);
    this.details.hidden = summary.top.length === 0;
    this.pairs.setRows(summary.top);
    this.figure.show(figure);
  }
}

function sentenceOf({ top, sampled, largest, typicalLargest }: CorrelationSummary): string {
  if (top.length === 0) {
    return 'Fewer than two predictors vary, so there are no correlations.';
  }
  return (
    `The largest absolute correlation${sampled ? ' among the pairs sampled' : ''} is ` +
    `${formatNumber(largest, 3)}, of ${top[0].first} and ${top[0].second}. An independent Gaussian ` +
    `design of this size would typically reach ${formatNumber(typicalLargest, 2)}.`
  );
}
