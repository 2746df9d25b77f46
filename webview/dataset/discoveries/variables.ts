/** Every variable that was tested, beside what the cross-validated Lasso made of it. */
import { formatCount } from '../../../src/model/core/format';
import type { DiscoveryList, JudgedVariable } from '../../../src/model/discoveries/list';
import type { ProcedureSpec } from '../../../src/model/discoveries/procedures';
import type { DiscoveryResult } from '../../../src/model/discoveries/result';
import { variableColumns } from '../../../src/reports/discoveries/report';
import { withSubscripts } from '../../chart';
import { h } from '../../shared/dom';
import { KeyedList, type Part } from '../../shared/keyed-list';
import { type Column, sortableTable } from '../../shared/table';

interface Row extends JudgedVariable {
  /** Where the Lasso keeps it. */
  inLasso?: string;
}

interface Rows {
  spec: ProcedureSpec;
  rows: Row[];
}

function tablePart({ spec }: Rows): Part<Rows> {
  const [name, ...measures] = variableColumns(spec).map(([label, value]) => ({ label, value }));
  const columns: Column<Row>[] = [
    name,
    {
      label: 'Selected',
      value: ({ selected }) => (selected ? 'yes' : undefined),
      render: ({ selected }) => (selected ? h('strong', { class: 'selected' }, 'yes') : 'no'),
    },
    ...measures,
    {
      label: 'In the Lasso at',
      value: ({ inLasso }) => inLasso,
      render: ({ inLasso = '' }) => withSubscripts(inLasso),
    },
  ];
  const table = sortableTable({ label: 'Variables', columns });
  return { element: table.element, show: ({ rows }) => table.setRows(rows) };
}

function lassoPlaces({ lasso, names }: DiscoveryResult): Map<string, string> {
  const places = new Map<string, string>();
  lasso?.cvMin.support.forEach((j) => places.set(names[j], 'λ_min'));
  lasso?.cv1se.support.forEach((j) =>
    places.set(names[j], places.has(names[j]) ? 'λ_min and λ_1se' : 'λ_1se'),
  );
  return places;
}

export class VariableTable {
  readonly element: HTMLElement;
  private readonly search = h('input', {
    type: 'search',
    placeholder: 'Find a variable',
    'aria-label': 'Find a variable',
    oninput: () => this.draw(),
  });
  private readonly count = h('span', { class: 'muted', role: 'status' });
  /** One table, which keeps its order and focus while its headings stay. */
  private readonly table = new KeyedList<Rows>(
    h('div'),
    ({ spec }) => JSON.stringify(variableColumns(spec).map(([heading]) => heading)),
    tablePart,
  );
  private all?: Rows;

  constructor() {
    this.element = h(
      'section',
      { class: 'stack discovery-variables', 'aria-label': 'Variables' },
      h('div', { class: 'row' }, h('h2', {}, 'Variables'), this.count, this.search),
      this.table.element,
    );
  }

  show(result: DiscoveryResult, { variables }: DiscoveryList): void {
    const places = lassoPlaces(result);
    const rows = variables.map((each) => ({
      ...each,
      inLasso: result.lasso ? places.get(each.name) : 'not yet known',
    }));
    this.all = { spec: result.evidence.spec, rows };
    this.draw();
  }

  private draw(): void {
    if (!this.all) {
      return;
    }
    const sought = this.search.value.trim().toLowerCase();
    const rows = this.all.rows.filter(({ name, copies = [] }) =>
      [name, ...copies].some((each) => each.toLowerCase().includes(sought)),
    );
    const tested = `${formatCount(this.all.rows.length)} tested`;
    const count = sought ? `${formatCount(rows.length)} found, of ${tested}` : tested;
    // A screen reader would say the same text again each time that it is set.
    if (this.count.textContent !== count) {
      this.count.textContent = count;
    }
    this.table.show([{ ...this.all, rows }]);
  }
}
