/** One of the file's `tables`, laid out as its LaTeX is. */
import { isPlainMean } from '../../src/model/experiment/summary';
import {
  type MeasureTable,
  sharedHeadings,
  startsBlock,
  type TableCell,
} from '../../src/model/experiment/table';
import { parseLabel } from '../../src/model/figure/label';
import { labelElement } from '../chart/label-element';
import { h } from '../shared/dom';
import './measure-table.css';

function text(typed: string | number): HTMLElement {
  return labelElement(parseLabel(String(typed)));
}

function cellElements({ summary, value, remark }: TableCell): HTMLElement[] {
  const caveat = summary && !isPlainMean(summary) ? ' caveat' : '';
  return [
    h('td', { class: `value${caveat}` }, text(value)),
    h('td', { class: `remark${caveat}` }, text(remark)),
  ];
}

function head(table: MeasureTable): HTMLElement {
  const { keyColumns, columns } = table;
  const shared = sharedHeadings(table);
  const upper = h(
    'tr',
    { class: 'shared' },
    h('td', { colspan: keyColumns.length }),
    ...shared.map(({ where, span }) => h(where ? 'th' : 'td', { colspan: 2 * span }, text(where))),
  );
  const lower = h(
    'tr',
    {},
    ...keyColumns.map(({ heading }) => h('th', { scope: 'col' }, text(heading))),
    ...columns.map(({ what }) => h('th', { scope: 'col', colspan: 2 }, text(what))),
  );
  return h('thead', {}, ...(shared.some(({ where }) => where) ? [upper] : []), lower);
}

export function measureTableElement(table: MeasureTable): HTMLElement {
  const rows = table.rows.map(({ keys, sharedKeys, cells }, at) =>
    h(
      'tr',
      { class: startsBlock(table, at) ? 'block' : '' },
      ...keys.map((key, k) => h('td', {}, text(k < sharedKeys ? '' : key))),
      ...cells.flatMap(cellElements),
    ),
  );
  return h(
    'section',
    { class: 'measure-table', 'aria-label': table.id },
    h('div', { tabindex: 0 }, h('table', {}, head(table), h('tbody', {}, ...rows))),
    h('p', { class: 'muted' }, text([table.description, ...table.notes].join(' '))),
  );
}
