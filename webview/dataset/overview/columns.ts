/** Each column of the file: its role, the reason for that, and its statistics. */
import type { ColumnSummary, DatasetSummary } from '../../../src/model/data/dataset';
import { countOf, formatCount } from '../../../src/model/core/format';
import { h, section } from '../../shared/dom';
import { sortableTable } from '../../shared/table';
import type { TabContext } from '../tab';
import { baselineControl, roleControl } from './role-controls';

/** A shorter list needs no filter. */
const FILTERED_FROM = 15;
const MOST_BARS = 24;

export class ColumnList {
  private readonly filter = h('input', {
    type: 'search',
    placeholder: 'Filter by name',
    'aria-label': 'Filter columns',
    oninput: () => this.list(),
  });
  private readonly table = sortableTable<ColumnSummary>({
    label: 'Columns',
    columns: [
      { label: 'Name', value: ({ name }) => name },
      {
        label: 'Role',
        value: ({ role }) => role,
        render: (column) => roleControl(column, this.context),
      },
      { label: 'Why', value: ({ reason }) => reason, render: (column) => this.reasonCell(column) },
      { label: 'Mean', value: ({ mean }) => mean ?? undefined },
      { label: 'SD', value: ({ sd }) => sd ?? undefined },
      { label: 'Min', value: ({ min }) => min ?? undefined },
      { label: 'Max', value: ({ max }) => max ?? undefined },
      { label: 'Missing', value: ({ missing }) => missing, render: missingCell },
      { label: 'Distribution', value: ({ kind }) => kind, render: histogram },
    ],
  });
  readonly element = section('Columns', this.filter, this.table.element);
  private columns: ColumnSummary[] = [];
  private constant = new Set<string>();
  private duplicate = new Set<string>();

  constructor(private readonly context: TabContext) {}

  show({ columns, constantColumns, duplicateGroups, rowLabels }: DatasetSummary): void {
    const isResponse = ({ role }: ColumnSummary): boolean => role === 'response';
    this.columns = [
      ...columns.filter(isResponse),
      ...(rowLabels === null ? [] : [labelsSummary(rowLabels)]),
      ...columns.filter((column) => !isResponse(column)),
    ];
    this.constant = new Set(constantColumns);
    this.duplicate = new Set(duplicateGroups.flat());
    this.filter.hidden = columns.length < FILTERED_FROM;
    // The rows are drawn afresh, and the list that was just used should keep the focus.
    const focused = this.table.element.querySelector('select:focus')?.ariaLabel;
    this.list();
    [...this.table.element.querySelectorAll('select')]
      .find(({ ariaLabel }) => ariaLabel === focused)
      ?.focus();
  }

  private list(): void {
    const query = this.filter.hidden ? '' : this.filter.value.trim().toLowerCase();
    this.table.setRows(this.columns.filter(({ name }) => name.toLowerCase().includes(query)));
  }

  private reasonCell(column: ColumnSummary): HTMLElement {
    const { name, reason, role, levels, doubtful } = column;
    const text = [
      reason,
      role === 'factor' && countOf(levels?.length ?? 0, 'level'),
      this.constant.has(name) && 'constant',
      this.duplicate.has(name) && 'duplicate',
    ]
      .filter(Boolean)
      .join('; ');
    return h(
      'span',
      { class: 'reason' },
      doubtful && h('span', { class: 'tag flagged' }, 'in doubt'),
      h('span', { class: 'muted', title: text }, text),
      baselineControl(column, this.context),
    );
  }
}

function labelsSummary(name: string): ColumnSummary {
  const statistics = { missing: 0, mean: null, sd: null, min: null, max: null, histogram: [] };
  return {
    name,
    kind: 'label',
    role: 'key',
    reason: 'labels the rows',
    doubtful: false,
    ...statistics,
  };
}

function missingCell({ missing }: ColumnSummary): HTMLElement {
  return h('span', { class: missing > 0 ? 'flagged' : 'muted' }, formatCount(missing));
}

function histogram({ histogram: all, levels }: ColumnSummary): HTMLElement {
  const counts = all.slice(0, MOST_BARS);
  const tallest = Math.max(...counts, 1);
  const bars = counts.map((count) => {
    const bar = h('span');
    bar.style.height = count > 0 ? `max(1px, ${(100 * count) / tallest}%)` : '0';
    return bar;
  });
  const text = levels
    ? counts.map((count, k) => `${levels[k]}: ${count}`).join(', ')
    : `Counts from min to max: ${counts.join(', ')}`;
  return h(
    'span',
    {
      class: 'histogram',
      role: 'img',
      'aria-label': text,
      title: text,
      hidden: counts.length === 0,
    },
    ...bars,
  );
}
