import type { Notice } from '../../src/model/core/notice';
import {
  type Cell,
  type Report,
  type ReportTable,
  tableCaption,
} from '../../src/model/core/report';
import type { Figure } from '../../src/model/figure/figure';
import { figureList, withSubscripts } from '../chart';
import { type Child, h } from '../shared/dom';
import { headline, type NoticeList, noticeList, type Remedier } from '../shared/feedback';
import { KeyedList, type Part } from '../shared/keyed-list';
import { sortableTable } from '../shared/table';
import './report-view.css';

interface Options {
  /** Such as Copy and Save. */
  actions: Child[];
  afterHeadline?: Child;
  /** In pixels. By default it follows the width. */
  figureHeight?: number;
  remedier?: Remedier;
  onSelect?: Record<string, (row: Cell[]) => void>;
}

function tablePart({ id, title, columns }: ReportTable, options: Options): Part<ReportTable> {
  const onSelect = options.onSelect?.[id];
  const caption = h('h3');
  const table = sortableTable<Cell[]>({
    label: title,
    columns: columns.map((label, k) => ({
      label,
      value: (row) => row[k],
      // Other columns may hold the user's names, which stay as they are.
      render: label === 'Method' ? (row) => withSubscripts(String(row[k])) : undefined,
    })),
    onSelect,
  });
  const hint = onSelect && h('p', { class: 'muted' }, 'Choose a row to see it in detail.');
  let shown = '';
  return {
    element: h('div', { class: 'report-table', 'data-table': id }, caption, hint, table.element),
    show(content) {
      caption.textContent = tableCaption(content, content.rows.length);
      // The same rows stay as they are, and keep the selection.
      if (JSON.stringify(content.rows) !== shown) {
        shown = JSON.stringify(content.rows);
        table.setRows(content.rows);
      }
    },
  };
}

/** The answer in a sentence, then the pictures, then the details. */
export class ReportView {
  readonly element: HTMLElement;
  private readonly headline = headline();
  private readonly notices: NoticeList;
  private readonly facts = h('dl', { class: 'facts' });
  private readonly footnote = h('p', { class: 'muted' });
  private readonly figures: KeyedList<Figure>;
  private readonly tables: KeyedList<ReportTable>;

  constructor(options: Options) {
    this.notices = noticeList(options.remedier);
    this.figures = figureList('report-figures', { height: options.figureHeight });
    this.tables = new KeyedList<ReportTable>(
      h('div', { class: 'stack' }),
      ({ id, columns }) => JSON.stringify([id, columns]),
      (table) => tablePart(table, options),
    );
    this.element = h(
      'div',
      { class: 'stack report' },
      this.headline.element,
      options.afterHeadline,
      this.notices.element,
      this.figures.element,
      this.facts,
      h('div', { class: 'row report-actions' }, ...options.actions),
      this.tables.element,
      this.footnote,
    );
  }

  /** `known` are notices that the page shows already. */
  show(report: Report, known: readonly Notice[]): void {
    this.headline.set(report.headline, report.tone);
    const repeated = new Set(known.map(({ message }) => message));
    this.notices.set(report.notices.filter(({ message }) => !repeated.has(message)));
    this.facts.replaceChildren(
      ...report.facts.flatMap(([label, value]) => [
        h('dt', {}, withSubscripts(label)),
        h('dd', {}, value),
      ]),
    );
    this.figures.show(report.figures);
    this.tables.show(report.tables);
    this.footnote.textContent = report.footnote;
  }
}
