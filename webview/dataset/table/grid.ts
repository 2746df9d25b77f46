/** A table of any size. Only the cells in view are in the page. */
import type { ColumnSummary } from '../../../src/model/data/dataset';
import { formatNumber } from '../../../src/model/core/format';
import { h, uniqueId } from '../../shared/dom';
import { ScrollAxis } from './axis';
import type { Tiles } from './tiles';

/** In pixels. The row labels are a column like the others. */
const ROW_HEIGHT = 24;
const COLUMN_WIDTH = 104;
/** In characters. */
const WIDEST_NUMBER = 10;

interface GridContent {
  rows: number;
  columns: readonly ColumnSummary[];
  tiles: Tiles;
}

export class Grid {
  readonly element: HTMLElement;
  private readonly vertical = new ScrollAxis(ROW_HEIGHT);
  private readonly horizontal = new ScrollAxis(COLUMN_WIDTH);
  private readonly activeId = uniqueId();
  private readonly table = h('table', { role: 'presentation' });
  private readonly viewport = h('div', { class: 'viewport' }, this.table);
  private readonly extent = h('div', {}, this.viewport);
  private content?: GridContent;
  private frame = 0;

  /** `onActive` hears of the cell that has the keyboard, whose text the grid may have cut short. */
  constructor(private readonly onActive: (row: number, column: number) => void) {
    this.element = h(
      'div',
      {
        class: 'grid',
        role: 'grid',
        tabindex: 0,
        'aria-label': 'Data',
        'aria-readonly': true,
        'aria-activedescendant': this.activeId,
        onscroll: () => this.follow(),
        onkeydown: (event) => this.press(event),
      },
      this.extent,
    );
    new ResizeObserver(() => requestAnimationFrame(() => this.measure())).observe(this.element);
  }

  /** Keeps its place. */
  show(content: GridContent): void {
    this.content = content;
    this.element.ariaRowCount = String(content.rows + 1);
    this.element.ariaColCount = String(content.columns.length + 1);
    this.measure();
  }

  goTo({ row, column }: { row?: number; column?: number }): void {
    if (row !== undefined) {
      this.vertical.activate(row);
    }
    if (column !== undefined) {
      this.horizontal.activate(column);
    }
    this.element.scrollTo(this.horizontal.offset, this.vertical.offset);
    this.redraw();
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.content) {
        this.draw(this.content);
      }
    });
  }

  private measure(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.content || width === 0) {
      return;
    }
    this.vertical.resize(this.content.rows, height - ROW_HEIGHT);
    this.horizontal.resize(this.content.columns.length, width - COLUMN_WIDTH);
    Object.assign(this.viewport.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.extent.style, {
      width: `${width + this.horizontal.travel}px`,
      height: `${height + this.vertical.travel}px`,
    });
    this.goTo({});
  }

  private follow(): void {
    this.vertical.scrolledTo(this.element.scrollTop);
    this.horizontal.scrolledTo(this.element.scrollLeft);
    this.redraw();
  }

  private press(event: KeyboardEvent): void {
    const { active: row, fitting: page } = this.vertical;
    const { active: column } = this.horizontal;
    const far = event.ctrlKey || event.metaKey;
    const step = far ? Infinity : 1;
    const target = {
      ArrowUp: { row: row - step },
      ArrowDown: { row: row + step },
      ArrowLeft: { column: column - step },
      ArrowRight: { column: column + step },
      PageUp: { row: row - page },
      PageDown: { row: row + page },
      Home: { row: far ? 0 : row, column: 0 },
      End: { row: far ? Infinity : row, column: Infinity },
    }[event.key];
    if (target) {
      event.preventDefault();
      this.goTo({ row, column, ...target });
    }
  }

  private draw(content: GridContent): void {
    const { shown: rows, first: row } = this.vertical;
    const { shown: columns, first: column } = this.horizontal;
    content.tiles.want({ row, rowCount: rows.length, column, columnCount: columns.length });

    const headers = columns.map((j) => {
      const { name, role } = content.columns[j];
      const classes = `${classOf(content.columns[j])} ${j === this.horizontal.active ? 'current' : ''}`;
      return h(
        'th',
        {
          role: 'columnheader',
          class: classes,
          title: `${name} (${role})`,
          'aria-colindex': j + 2,
        },
        name,
      );
    });
    const corner = h('th', { role: 'columnheader', class: 'muted' }, 'Row');
    this.table.style.width = `${(columns.length + 1) * COLUMN_WIDTH}px`;
    this.table.replaceChildren(
      h('thead', {}, h('tr', { role: 'row', 'aria-rowindex': 1 }, corner, ...headers)),
      h('tbody', {}, ...rows.map((i) => this.drawRow(content, i, columns))),
    );
    this.onActive(this.vertical.active, this.horizontal.active);
  }

  private drawRow({ tiles, columns }: GridContent, row: number, shown: number[]): HTMLElement {
    const cells = shown.map((column) => {
      const text = tiles.cell(row, column);
      const active = row === this.vertical.active && column === this.horizontal.active;
      const attributes = {
        role: 'gridcell',
        id: active ? this.activeId : undefined,
        class: `${classOf(columns[column])} ${text === 'NA' ? 'flagged' : ''}`,
        'aria-selected': active,
        'aria-colindex': column + 2,
        onpointerdown: () => this.goTo({ row, column }),
      };
      return h('td', attributes, text && shortened(text, columns[column]));
    });
    const label = tiles.rowLabel(row, shown[0]) ?? String(row + 1);
    return h(
      'tr',
      { role: 'row', 'aria-rowindex': row + 2 },
      h('th', { role: 'rowheader', title: label }, label),
      ...cells,
    );
  }
}

function classOf({ kind, role }: ColumnSummary): string {
  return kind === 'number' ? `numeric ${role}` : role;
}

/** Cutting a long number short could hide its exponent, so it is rounded. */
function shortened(text: string, { kind }: ColumnSummary): string {
  const rounds = kind === 'number' && text.length > WIDEST_NUMBER && Number.isFinite(Number(text));
  return rounds ? formatNumber(Number(text), 5) : text;
}
