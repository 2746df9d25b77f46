import { formatCount } from '../../../src/model/core/format';
import type { TableCell } from '../../../src/model/data/dataset';
import { button, numberField } from '../../shared/controls';
import { h } from '../../shared/dom';
import { status } from '../../shared/feedback';
import { host } from '../state';
import type { Tab, TabContext } from '../tab';
import { Grid } from './grid';
import { Tiles } from './tiles';

export class TableTab implements Tab {
  readonly element: HTMLElement;
  private readonly grid = new Grid((row, column) => this.readOut(row, column));
  private readonly status = status();
  private readonly cell = h('span', { class: 'cell-value last' });
  private readonly found = h('span', { class: 'muted', 'aria-live': 'polite' });
  private readonly search = h('input', {
    type: 'search',
    placeholder: 'Find a column',
    'aria-label': 'Find a column',
    title: 'Enter goes to the next match, and Shift+Enter to the one before',
    oninput: () => this.find(),
    onkeydown: (event) => {
      if (event.key === 'Enter') {
        this.showMatch(this.match + (event.shiftKey ? -1 : 1));
      }
    },
  });
  private tiles?: Tiles;
  private matches: number[] = [];
  private match = 0;

  constructor(private readonly context: TabContext) {
    const goToRow = numberField({
      label: 'Go to row',
      value: undefined,
      optional: true,
      integer: true,
      min: 1,
      onChange: (row) => this.grid.goTo({ row: row && row - 1 }),
    });
    goToRow.element.classList.add('inline');
    const bar = h(
      'div',
      { class: 'row toolbar' },
      goToRow.element,
      this.search,
      this.found,
      this.cell,
    );
    this.element = h(
      'div',
      { class: 'stack table-tab' },
      bar,
      this.status.element,
      this.grid.element,
    );
  }

  refresh(): void {
    const { report, columns } = this.context.summary();
    const source = this.context.source();
    const signal = this.context.signal();
    this.status.clear();
    this.tiles = new Tiles(
      (range) => host.request('datasetCells', { source, ...range }, { signal }),
      () => this.grid.redraw(),
      (error) =>
        this.status.error(
          error,
          button('Try Again', () => this.refresh()),
        ),
    );
    this.grid.show({ rows: report.rows, columns, tiles: this.tiles });
    this.find();
  }

  showCell(cell: TableCell): void {
    this.grid.goTo(cell);
    this.grid.element.focus();
  }

  /** Goes first to a column of exactly that name. */
  private find(): void {
    const query = this.search.value.trim().toLowerCase();
    const { columns, rowLabels } = this.context.summary();
    // The row labels are a column to the user, and come before the others.
    const names = query
      ? [rowLabels ?? '', ...columns.map(({ name }) => name)].map((name) => name.toLowerCase())
      : [];
    this.matches = names.flatMap((name, column) => (name.includes(query) ? [column] : []));
    this.found.textContent = query && 'No such column';
    this.showMatch(Math.max(this.matches.indexOf(names.indexOf(query)), 0));
  }

  private showMatch(index: number): void {
    const { length } = this.matches;
    if (length > 0) {
      this.match = (index + length) % length;
      const column = this.matches[this.match] - 1;
      const place = column < 0 ? ': the row labels, at the left' : '';
      this.found.textContent = `${formatCount(this.match + 1)} of ${formatCount(length)}${place}`;
      this.grid.goTo({ column: Math.max(column, 0) });
    }
  }

  private readOut(row: number, column: number): void {
    const { report, columns } = this.context.summary();
    const value = this.tiles?.cell(row, column);
    const place = `${columns[column]?.name}, row ${formatCount(row + 1)} of ${formatCount(report.rows)}`;
    this.cell.replaceChildren(h('span', { class: 'muted' }, place), value ? `: ${value}` : '');
  }
}
