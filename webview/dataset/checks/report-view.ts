import type { Figure } from '../../../src/model/figure';
import type { Notice } from '../../../src/model/notice';
import {
  type Cell,
  type Report,
  reportMarkdown,
  type ReportTable,
  tableCaption,
} from '../../../src/model/report';
import { FigureView } from '../../chart';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import { headline, noticeList } from '../../shared/feedback';
import { sortableTable } from '../../shared/table';

/** In pixels. A figure whose panels would be narrower moves to the next row. */
const PANEL_WIDTH = 310;

interface Options {
  onCopy(markdown: string): Promise<void>;
  onSelect?: Record<string, (row: Cell[]) => void>;
}

interface Part<Content> {
  element: HTMLElement;
  show(content: Content): void;
}

/** Parts that outlive each report, so that zoom, sorting and focus survive recomputing. */
class Parts<Content> {
  private readonly parts = new Map<string, Part<Content>>();

  constructor(
    readonly element: HTMLElement,
    private readonly keyOf: (content: Content) => string,
    private readonly create: (content: Content) => Part<Content>,
  ) {}

  show(contents: Content[]): void {
    const parts = contents.map((content) => {
      const part = this.parts.get(this.keyOf(content)) ?? this.create(content);
      this.parts.set(this.keyOf(content), part);
      return part;
    });
    const present = this.element.children;
    if (present.length !== parts.length || parts.some(({ element }, k) => present[k] !== element)) {
      this.element.replaceChildren(...parts.map(({ element }) => element));
    }
    parts.forEach((part, k) => part.show(contents[k]));
  }
}

function figurePart({ panels }: Figure): Part<Figure> {
  const element = h('div');
  element.style.flex = `${panels.length} 1 ${panels.length * PANEL_WIDTH}px`;
  const view = new FigureView(element, { zoom: true, height: 280 });
  return { element, show: (figure) => view.show(figure) };
}

function tablePart({ id, title, columns }: ReportTable, options: Options): Part<ReportTable> {
  const onSelect = options.onSelect?.[id];
  const caption = h('h3');
  const table = sortableTable<Cell[]>({
    label: title,
    columns: columns.map((label, k) => ({ label, value: (row) => row[k] })),
    onSelect,
  });
  const hint = onSelect && h('p', { class: 'muted' }, 'Choose a row to see it in detail.');
  let shown = '';
  return {
    element: h('div', { class: 'checks-table', 'data-table': id }, caption, hint, table.element),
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
  private readonly notices = noticeList();
  private readonly facts = h('dl', { class: 'facts' });
  private readonly footnote = h('p', { class: 'muted' });
  private readonly copied = h('span', { class: 'muted', role: 'status' });
  private readonly figures: Parts<Figure>;
  private readonly tables: Parts<ReportTable>;
  private report?: Report;

  constructor(private readonly options: Options) {
    this.figures = new Parts<Figure>(
      h('div', { class: 'checks-figures' }),
      ({ id }) => id,
      figurePart,
    );
    this.tables = new Parts<ReportTable>(
      h('div', { class: 'stack' }),
      ({ id, columns }) => JSON.stringify([id, columns]),
      (table) => tablePart(table, options),
    );
    const copy = button('Copy as Markdown', () => this.copy());
    this.element = h(
      'div',
      { class: 'stack checks-report', hidden: true },
      this.headline.element,
      this.notices.element,
      this.figures.element,
      this.facts,
      h('div', { class: 'row checks-copy' }, copy, this.copied),
      this.tables.element,
      this.footnote,
    );
  }

  /** `known` are notices that the page shows already. */
  show(report: Report, known: readonly Notice[]): void {
    this.report = report;
    this.element.hidden = false;
    this.element.removeAttribute('aria-busy');
    this.copied.textContent = '';
    this.headline.set(report.headline, report.tone);
    const repeated = new Set(known.map(({ message }) => message));
    this.notices.set(report.notices.filter(({ message }) => !repeated.has(message)));
    this.facts.replaceChildren(
      ...report.facts.flatMap(([label, value]) => [h('dt', {}, label), h('dd', {}, value)]),
    );
    this.figures.show(report.figures);
    this.tables.show(report.tables);
    this.footnote.textContent = report.footnote;
  }

  /** A newer answer is on its way. */
  markStale(): void {
    this.element.setAttribute('aria-busy', 'true');
  }

  hide(): void {
    this.element.hidden = true;
  }

  private async copy(): Promise<void> {
    if (this.report) {
      await this.options.onCopy(reportMarkdown(this.report));
      this.copied.textContent = 'Copied.';
    }
  }
}
