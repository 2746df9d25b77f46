/** Reads the file, shows what stands in the way of a fit, and keeps the visible tab up to date. */
import type { DatasetSummary } from '../../src/model/dataset';
import type { Destination, Opening, TabId } from '../../src/model/dataset-protocol';
import { unwrap } from '../../src/model/wire';
import { h } from '../shared/dom';
import { noticeList, status } from '../shared/feedback';
import { type Tabs, tabs } from '../shared/tabs';
import { createChecksTab } from './checks';
import { inViewTerms } from './option-names';
import { OverviewTab } from './overview';
import { PathTab } from './path';
import { ReadingForm } from './reading-form';
import { remedies } from './remedies';
import { DatasetState, host } from './state';
import type { Tab, TabContext } from './tab';
import { TableTab } from './table';
import { Task } from './task';
import { Toolbar } from './toolbar';

const TABS: { id: TabId; label: string; create(context: TabContext): Tab }[] = [
  { id: 'overview', label: 'Overview', create: (context) => new OverviewTab(context) },
  { id: 'table', label: 'Table', create: (context) => new TableTab(context) },
  { id: 'path', label: 'Path', create: (context) => new PathTab(context) },
  { id: 'checks', label: 'Checks', create: createChecksTab },
];

const UNSAVED = 'An editor holds unsaved changes to this data. What you see is the saved file.';

export class Frame {
  readonly element: HTMLElement;
  private readonly state: DatasetState;
  private readonly toolbar: Toolbar;
  private readonly form: ReadingForm;
  private readonly reading = new Task();
  private readonly problem = status();
  private readonly notices = noticeList();
  private readonly unsaved = h('p', { class: 'unsaved', role: 'status' }, UNSAVED);
  private readonly body = h('div', { class: 'dataset-body' });
  private readonly made = new Map<TabId, Tab>();
  /** The tabs that show the present data and choices. */
  private readonly fresh = new Set<TabId>();
  private tabs?: Tabs<TabId>;
  private destination?: Destination;
  private ready = false;

  constructor(opening: Opening) {
    this.state = new DatasetState(opening, {
      onOptions: () => this.read(),
      onTruth: () => this.refreshTabs('path', 'checks'),
      onCursor: () => this.refreshTabs('checks'),
      showTab: (tab) => this.reveal({ tab }),
    });
    this.toolbar = new Toolbar(this.state);
    this.form = new ReadingForm(this.state);
    this.destination = opening.destination;
    this.showUnsaved(opening.unsaved);
    this.showSummary(undefined);
    this.element = h(
      'main',
      { class: 'stack dataset' },
      this.toolbar.element,
      this.form.element,
      this.unsaved,
      this.reading.element,
      this.problem.element,
      this.notices.element,
      this.body,
    );
  }

  read(): void {
    this.ready = false;
    this.state.invalidate();
    this.fresh.clear();
    this.body.ariaBusy = 'true';
    void this.reading.run({
      stage: 'Reading',
      perform: async (supervision) =>
        this.accept(unwrap(await host.request('datasetSummary', this.state.source(), supervision))),
      onStop: () => this.showSummary(undefined),
      remedies: (error) => remedies(this.state, error),
    });
  }

  reveal(destination: Destination): void {
    this.destination = destination;
    this.update();
  }

  showUnsaved(unsaved: boolean): void {
    this.unsaved.hidden = !unsaved;
  }

  private accept(summary: DatasetSummary): void {
    this.ready = true;
    this.state.accept(summary);
    this.showSummary(summary);
    this.body.ariaBusy = 'false';
    this.tabs ??= this.createTabs();
    this.update();
  }

  private showSummary(summary: DatasetSummary | undefined): void {
    this.toolbar.show(summary);
    this.form.show(summary);
    this.notices.set(summary?.notices.map(inViewTerms) ?? []);
    this.body.hidden = !summary;
    if (summary?.problem) {
      this.problem.error(
        inViewTerms(summary.problem),
        ...remedies(this.state, summary.problem, summary),
      );
    } else {
      this.problem.clear();
    }
  }

  private createTabs(): Tabs<TabId> {
    const made = tabs({
      label: 'Dataset',
      selected: this.destination?.tab ?? this.state.remembered<TabId>('tab'),
      onSelect: () => this.update(),
      tabs: TABS.map(({ id, label, create }) => ({
        id,
        label,
        content: () => {
          const tab = create(this.state);
          this.made.set(id, tab);
          return tab.element;
        },
      })),
    });
    this.body.append(made.element);
    return made;
  }

  private refreshTabs(...ids: TabId[]): void {
    ids.forEach((id) => this.fresh.delete(id));
    if (ids.some((id) => id === this.tabs?.selected)) {
      this.update();
    }
  }

  /** Goes where a command asked, once there is something to show, and refreshes that tab alone. */
  private update(): void {
    if (!this.ready || !this.tabs) {
      return;
    }
    const { destination } = this;
    this.destination = undefined;
    this.tabs.select(destination?.tab ?? this.tabs.selected);

    const id = this.tabs.selected;
    this.state.remember('tab', id);
    if (!this.fresh.has(id)) {
      this.fresh.add(id);
      this.made.get(id)?.refresh();
    }
    if (destination?.section) {
      this.made.get(id)?.reveal?.(destination.section);
    }
  }
}
