/** The order in which variables enter and leave. */
import { formatPercent } from '../../../src/model/core/format';
import type { PathOutline, PathStep } from '../../../src/model/path/path';
import { h, section } from '../../shared/dom';
import { type Column, sortableTable } from '../../shared/table';

interface PathEvent {
  order: number;
  step: PathStep;
  /** Where the model is the one that the step describes. */
  position: number;
  name: string;
  enters: boolean;
}

export class EventList {
  private readonly holder = h('div');
  readonly element = section('Entries and exits', this.holder);
  private table?: { layout: string; setRows(rows: PathEvent[]): void };
  private signals?: Set<string>;

  constructor(private readonly onSelect: (position: number, name: string) => void) {}

  show(outline: PathOutline): void {
    this.signals = outline.discoveries && new Set(outline.discoveries.signals);
    const columns = this.columnsFor(outline);
    const layout = columns.map(({ label }) => label).join();
    if (this.table?.layout !== layout) {
      const table = sortableTable({
        label: 'Entries and exits',
        columns,
        onSelect: ({ position, name }) => this.onSelect(position, name),
      });
      this.holder.replaceChildren(table.element);
      this.table = { layout, setRows: (rows) => table.setRows(rows) };
    }

    const events = outline.steps.flatMap((step, t) => {
      const position = positionAfter(outline, t);
      return [
        ...step.left.map((name) => ({ step, position, name, enters: false })),
        ...step.entered.map((name) => ({ step, position, name, enters: true })),
      ];
    });
    this.table.setRows(events.map((event, index) => ({ ...event, order: index + 1 })));
  }

  private columnsFor({ shape, groups, discoveries }: PathOutline): Column<PathEvent>[] {
    const share = (label: string, key: 'tpp' | 'fdp'): Column<PathEvent> => ({
      label,
      value: ({ step }) => step[key],
      render: ({ step }) => formatPercent(step[key] ?? 0),
    });
    const lambda: Column<PathEvent> = { label: 'λ', value: ({ step }) => step.lambda ?? undefined };
    return [
      { label: '#', value: ({ order }) => order },
      ...(shape === 'sizes' ? [] : [lambda]),
      {
        label: groups ? 'Group' : 'Variable',
        value: ({ name }) => name,
        render: (event) => this.nameCell(event),
      },
      {
        label: 'Event',
        value: ({ enters }) => String(enters),
        render: ({ enters }) => (enters ? 'enters' : h('strong', {}, 'leaves')),
      },
      { label: 'Selected', value: ({ step }) => step.size },
      ...(discoveries ? [share('TPP', 'tpp'), share('FDP', 'fdp')] : []),
    ];
  }

  private nameCell({ name }: PathEvent): HTMLElement {
    const isFalse = this.signals?.has(name) === false;
    return h(
      'span',
      { title: name },
      name,
      isFalse && h('span', { class: 'tag flagged' }, 'false'),
    );
  }
}

/** At a knot itself, a variable that enters is still zero: its model holds on the way to the next. */
function positionAfter({ shape, steps, end }: PathOutline, t: number): number {
  const { lambda, size } = steps[t];
  const next = (steps[t + 1] ?? end).lambda ?? 0;
  return shape === 'knots' ? ((lambda ?? 0) + next) / 2 : (lambda ?? size);
}
