/** One of the file's `tables`, laid out as its LaTeX is. */
import { isPlainMean } from '../../src/model/experiment/summary';
import {
  headingsOf,
  type MeasureTable,
  startsBlock,
  type TableCell,
} from '../../src/model/experiment/table';
import { parseLabel } from '../../src/model/figure/label';
import { labelElement } from '../chart/label-element';
import { h } from '../shared/dom';
import './measure-table.css';

function text(typed: string): HTMLElement {
  return labelElement(parseLabel(typed));
}

function cellElements({ summary, value, remark }: TableCell): HTMLElement[] {
  const caveat = summary && !isPlainMean(summary) ? ' caveat' : '';
  return [
    h('td', { class: `value${caveat}` }, text(value)),
    h('td', { class: `remark${caveat}` }, text(remark)),
  ];
}

function head(table: MeasureTable): HTMLElement {
  const { keyColumns } = table;
  const { upper, lower } = headingsOf(table);
  const upperRow = h(
    'tr',
    { class: 'upper' },
    h('td', { colspan: keyColumns.length }),
    ...upper.map(({ text: typed, span }) =>
      h('th', { colspan: 2 * span, class: span > 1 ? 'shared' : '' }, text(typed)),
    ),
  );
  const lowerRow = h(
    'tr',
    {},
    ...keyColumns.map(({ heading }) => h('th', { scope: 'col' }, text(heading))),
    ...lower.map((typed) => h('th', { scope: 'col', colspan: 2 }, text(typed))),
  );
  return h('thead', {}, ...(upper.length > 0 ? [upperRow] : []), lowerRow);
}

export function measureTableElement(table: MeasureTable): HTMLElement {
  const rows = table.rows.map(({ keyTexts, sharedKeys, cells }, at) =>
    h(
      'tr',
      { class: startsBlock(table, at) ? 'block' : '' },
      ...keyTexts.map((key, k) => h('td', {}, text(k < sharedKeys ? '' : key))),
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
