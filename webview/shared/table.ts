import { formatEntry } from '../../src/model/core/format';
import { h } from './dom';

/** These match `.sortable` in media/style.css. */
const ROW_HEIGHT = 24;
const ROWS_IN_VIEW = 14;
/** Rows kept beyond each edge of the view. */
const OVERSCAN = 20;

type Value = string | number | undefined;

export interface Column<Row> {
  label: string;
  /** What the column sorts by and, without `render`, shows. */
  value(row: Row): Value;
  render?(row: Row): Node | string;
}

interface TableOptions<Row> {
  label: string;
  columns: readonly Column<Row>[];
  /** Makes rows selectable, by click or by the arrow keys. */
  onSelect?(row: Row): void;
}

const collator = new Intl.Collator('en', { numeric: true });

/** Missing values go last in either direction. */
function compare(a: Value, b: Value, direction: number): number {
  if (a === undefined || b === undefined) {
    return Number(a === undefined) - Number(b === undefined);
  }
  const numbers = typeof a === 'number' && typeof b === 'number';
  return direction * (numbers ? a - b : collator.compare(String(a), String(b)));
}

function cellText(value: Value): string {
  return typeof value === 'number' ? formatEntry(value) : (value ?? '');
}

/** Only the rows near the view are in the page, so its cost does not grow with the table. */
class SortableTable<Row> {
  readonly element: HTMLElement;
  private readonly table: HTMLElement;
  private readonly headers: HTMLElement[];
  private readonly body = h('tbody');
  private given: readonly Row[] = [];
  private rows: readonly Row[] = [];
  private order?: { column: number; direction: number };
  private selected?: Row;
  private firstDrawn = 0;

  constructor(private readonly options: TableOptions<Row>) {
    const { label, columns, onSelect } = options;
    this.headers = columns.map((column, j) =>
      h('th', { scope: 'col' }, h('button', { onclick: () => this.sortBy(j) }, column.label)),
    );
    const head = h('thead', {}, h('tr', { 'aria-rowindex': 1 }, ...this.headers));
    this.table = h('table', { 'aria-label': label }, head, this.body);
    this.element = h(
      'div',
      {
        class: onSelect ? 'sortable selectable' : 'sortable',
        tabindex: 0,
        onscroll: () => Math.abs(this.firstWanted() - this.firstDrawn) > 4 && this.draw(),
        onkeydown: onSelect && ((event) => this.moveSelection(event)),
      },
      this.table,
    );
    this.setRows([]);
  }

  /** Keeps the order that the user chose. */
  setRows(rows: readonly Row[]): void {
    this.given = rows;
    this.rows = this.sorted();
    this.table.setAttribute('aria-rowcount', String(rows.length + 1));
    this.options.columns.forEach(({ value }, j) => {
      const numeric = rows.some((row) => typeof value(row) === 'number');
      this.headers[j].className = numeric ? 'numeric' : '';
    });
    this.draw();
  }

  private sorted(): readonly Row[] {
    if (!this.order) {
      return this.given;
    }
    const { column, direction } = this.order;
    return this.given
      .map((row) => ({ row, key: this.options.columns[column].value(row) }))
      .sort((a, b) => compare(a.key, b.key, direction))
      .map(({ row }) => row);
  }

  private sortBy(column: number): void {
    const direction = this.order?.column === column ? -this.order.direction : 1;
    this.order = { column, direction };
    this.headers.forEach((header) => header.removeAttribute('aria-sort'));
    this.headers[column].setAttribute('aria-sort', direction > 0 ? 'ascending' : 'descending');
    this.element.scrollTop = 0;
    this.setRows(this.given);
  }

  private firstWanted(): number {
    const top = Math.floor(this.element.scrollTop / ROW_HEIGHT);
    return Math.max(0, Math.min(top, this.rows.length - ROWS_IN_VIEW) - OVERSCAN);
  }

  private draw(): void {
    const first = this.firstWanted();
    const shown = this.rows.slice(first, first + ROWS_IN_VIEW + 2 * OVERSCAN);
    this.firstDrawn = first;
    this.body.replaceChildren(
      ...spacer(first),
      ...shown.map((row, k) => this.drawRow(row, first + k)),
      ...spacer(this.rows.length - first - shown.length),
    );
  }

  private drawRow(row: Row, index: number): HTMLElement {
    const cells = this.options.columns.map(({ value, render }, j) => {
      const content = render ? render(row) : cellText(value(row));
      const title = typeof content === 'string' && content.length > 30 ? content : undefined;
      return h('td', { class: this.headers[j].className, title }, content);
    });
    const onclick = this.options.onSelect && (() => this.select(row));
    const attributes = { 'aria-rowindex': index + 2, 'aria-current': row === this.selected };
    return h('tr', { ...attributes, onclick }, ...cells);
  }

  private select(row: Row): void {
    this.selected = row;
    this.draw();
    this.options.onSelect?.(row);
  }

  private moveSelection(event: KeyboardEvent): void {
    const at = this.rows.findIndex((row) => row === this.selected);
    const last = this.rows.length - 1;
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: last }[event.key];
    if (to !== undefined && to >= 0 && to <= last) {
      event.preventDefault();
      const lowest = (to + 2) * ROW_HEIGHT - this.element.clientHeight;
      this.element.scrollTop = Math.min(to * ROW_HEIGHT, Math.max(lowest, this.element.scrollTop));
      this.select(this.rows[to]);
    }
  }
}

/** Stands for `count` rows that are out of view. */
function spacer(count: number): HTMLElement[] {
  const row = h('tr', { 'aria-hidden': true });
  row.style.height = `${count * ROW_HEIGHT}px`;
  return count > 0 ? [row] : [];
}

export function sortableTable<Row>(options: TableOptions<Row>): SortableTable<Row> {
  return new SortableTable(options);
}
