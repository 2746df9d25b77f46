import type { DatasetSummary } from '../../../src/model/data/dataset';
import { countOf, formatCount, formatNumber, listOf } from '../../../src/model/core/format';
import type { Notice } from '../../../src/model/core/notice';
import { fact, h } from '../../shared/dom';
import { headline, noticeList } from '../../shared/feedback';
import type { Tab, TabContext } from '../tab';
import { ColumnList } from './columns';
import { Correlations } from './correlations';
import { Rank } from './rank';

export class OverviewTab implements Tab {
  readonly element: HTMLElement;
  private readonly headline = headline();
  private readonly facts = h('dl', { class: 'facts' });
  private readonly notices = noticeList();
  private readonly columns: ColumnList;
  private readonly correlations: Correlations;
  private readonly rank: Rank;

  constructor(private readonly context: TabContext) {
    this.columns = new ColumnList(context);
    this.correlations = new Correlations(context);
    this.rank = new Rank(context);
    this.element = h(
      'div',
      { class: 'stack overview' },
      this.headline.element,
      this.facts,
      this.notices.element,
      this.columns.element,
      this.correlations.element,
      this.rank.element,
    );
  }

  refresh(): void {
    const summary = this.context.summary();
    const { n, p } = summary;
    this.headline.set(overviewHeadline(summary));
    this.facts.replaceChildren(
      fact('Rows, n', formatCount(n)),
      fact('Predictors, p', formatCount(p), 'After factors are coded as indicators'),
      fact('δ = n/p', p > 0 ? formatNumber(n / p, 3) : '–'),
      fact(
        'Missing cells',
        formatCount(summary.missingCells),
        'Among the predictors and the response',
      ),
      fact('Constant columns', formatCount(summary.constantColumns.length)),
      fact(
        'Duplicate groups',
        formatCount(summary.duplicateGroups.length),
        'Equal up to sign, scale and shift',
      ),
    );
    this.notices.set(columnNotices(summary));
    this.columns.show(summary);
    this.correlations.refresh();
    this.rank.refresh();
  }
}

function overviewHeadline({ n, p, response }: DatasetSummary): string {
  const size = `${countOf(n, 'observation')} of ${countOf(p, 'predictor')}`;
  const whole = response === null ? size : `${size} and the response ${response}`;
  return p > n
    ? `${whole}: with p > n, the Lasso selects no more than ${formatCount(n)} at once.`
    : `${whole}.`;
}

function columnNotices({ constantColumns, duplicateGroups }: DatasetSummary): Notice[] {
  const notices: Notice[] = [];
  if (constantColumns.length > 0) {
    notices.push({
      code: 'constant-columns',
      message: `Constant: ${listOf(constantColumns, 12)}.`,
    });
  }
  if (duplicateGroups.length > 0) {
    const groups = duplicateGroups.map((group) => `{${listOf(group)}}`);
    const message = `Equal up to sign, scale and shift, so that the data cannot tell them apart: ${listOf(groups)}.`;
    notices.push({ code: 'duplicate-columns', message });
  }
  return notices;
}
