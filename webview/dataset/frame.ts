/** Reads the file, shows what stands in the way of a fit, and keeps the visible tab up to date. */
import type { DataSource } from '../../src/model/data/data-options';
import { type DatasetSummary, isRoutine } from '../../src/model/data/dataset';
import type { Destination, Opening, TabId } from '../../src/model/protocol/dataset';
import { decodeJson } from '../../src/model/protocol/wire';
import { summariseSettingAside } from '../../src/model/view/set-aside';
import type { ChoiceMemory } from '../shared/choices';
import { h } from '../shared/dom';
import { noticeList, type Remedier, setAsideList, status } from '../shared/feedback';
import { Result } from '../shared/result';
import { type Tabs, tabs } from '../shared/tabs';
import { requireSettled } from '../shared/typed-field';
import { createChecksTab } from './checks';
import { DiscoveriesTab } from './discoveries';
import { GraphTab } from './graph';
import { OverviewTab } from './overview';
import { PathTab } from './path';
import { ReadingForm } from './reading-form';
import { applyRemedy, otherActions } from './remedies';
import { DatasetState, host, type Reading } from './state';
import type { Tab, TabContext } from './tab';
import { TableTab } from './table';
import { Toolbar } from './toolbar';

const TABS: { id: TabId; label: string; create(context: TabContext): Tab }[] = [
  { id: 'overview', label: 'Overview', create: (context) => new OverviewTab(context) },
  { id: 'table', label: 'Table', create: (context) => new TableTab(context) },
  { id: 'path', label: 'Path', create: (context) => new PathTab(context) },
  { id: 'discoveries', label: 'Discoveries', create: (context) => new DiscoveriesTab(context) },
  { id: 'graph', label: 'Graph', create: (context) => new GraphTab(context) },
  { id: 'checks', label: 'Checks', create: createChecksTab },
];

const UNSAVED = 'An editor holds unsaved changes to this data. What you see is the saved file.';

export class Frame {
  readonly element: HTMLElement;
  private readonly state: DatasetState;
  private readonly toolbar: Toolbar;
  private readonly form: ReadingForm;
  private readonly remedier: Remedier = (remedy) => applyRemedy(this.state, remedy);
  private readonly reading: Result<DataSource, Reading>;
  private readonly setAside = setAsideList((choice) => this.state.forget(choice));
  private readonly problem = status(this.remedier);
  private readonly notices = noticeList(this.remedier);
  /** The Graph tab reads the columns with no response, and reports on that itself. */
  private readonly aboutRegression = h(
    'div',
    { class: 'about-regression' },
    this.problem.element,
    this.notices.element,
  );
  private readonly unsaved = h('p', { class: 'unsaved', role: 'status' }, UNSAVED);
  private readonly copied = h('p', { class: 'copied', role: 'status', hidden: true });
  private readonly body = h('div', { class: 'dataset-body' });
  private readonly made = new Map<TabId, Tab>();
  /** The tabs that show the present data and choices. */
  private readonly fresh = new Set<TabId>();
  private tabs?: Tabs<TabId>;
  private destination?: Destination;
  private ready = false;

  constructor(opening: Opening, choices: ChoiceMemory) {
    this.state = new DatasetState(opening.path, choices, {
      onOptions: () => this.read(),
      onTruth: () => this.refreshTabs('path', 'checks'),
      onCursor: () => this.refreshTabs('checks'),
      needPath: () => this.freshen('path'),
      showTab: (tab) => this.reveal({ tab }),
    });
    this.toolbar = new Toolbar(this.state, {
      onCopy: () => this.copyCommand(),
      onPlant: () => this.plantSignals(),
    });
    this.form = new ReadingForm(this.state);
    this.reading = new Result({
      stage: 'Reading',
      content: [this.body],
      fields: [this.form.element],
      compute: (source, supervision) =>
        summariseSettingAside(source, async (each) =>
          decodeJson(await host.request('datasetSummary', each, supervision)),
        ),
      show: (reading) => this.accept(reading),
      onStanding: ({ phase }) =>
        (phase === 'failed' || phase === 'cancelled') && this.showSummary(undefined),
      remedier: this.remedier,
      waysOn: (error, tryAgain) => [...otherActions(this.state, error), tryAgain],
    });
    this.destination = opening.destination;
    this.showUnsaved(opening.unsaved);
    this.showSummary(undefined);
    this.element = h(
      'main',
      { class: 'stack dataset' },
      this.toolbar.element,
      this.copied,
      this.form.element,
      this.unsaved,
      this.reading.status,
      this.setAside.element,
      this.aboutRegression,
      this.body,
    );
  }

  read(): void {
    this.ready = false;
    this.copied.hidden = true;
    this.state.invalidate();
    this.fresh.clear();
    // The file may have changed, though the choices have not.
    this.reading.postpone();
    this.reading.ask(this.state.chosen());
  }

  reveal(destination: Destination): void {
    this.destination = destination;
    this.update();
  }

  showUnsaved(unsaved: boolean): void {
    this.unsaved.hidden = !unsaved;
  }

  private async plantSignals(): Promise<void> {
    await host.request('datasetPlantSignals', (await this.reading.current()).value.applied);
  }

  private async copyCommand(): Promise<void> {
    await this.reading.current();
    requireSettled(this.body);
    const tab = this.tabs && this.made.get(this.tabs.selected);
    const { name, options, caveat } = (await tab?.command?.()) ?? { name: 'inspect', options: {} };
    const { path, ...choices } = this.state.source();
    const line = await host.request('datasetCopyCommand', {
      name,
      path,
      options: { ...choices, ...options },
    });
    this.copied.replaceChildren(
      h('span', { class: 'muted' }, 'Copied: '),
      h('code', {}, line),
      caveat ? ` ${caveat}` : '',
    );
    this.copied.hidden = false;
  }

  private accept(reading: Reading): void {
    this.state.accept(reading);
    this.ready = true;
    this.showSummary(reading.value);
    this.setAside.set(reading.setAside);
    this.tabs ??= this.createTabs();
    this.update();
  }

  private showSummary(summary: DatasetSummary | undefined): void {
    this.toolbar.show(summary);
    this.form.show(summary);
    this.notices.set(summary?.notices.filter((notice) => !isRoutine(notice)) ?? []);
    this.setAside.set([]);
    if (summary?.problem) {
      this.problem.error(summary.problem, ...otherActions(this.state, summary.problem, true));
    } else {
      this.problem.clear();
    }
  }

  private createTabs(): Tabs<TabId> {
    const made = tabs({
      label: 'Dataset',
      selected: this.destination?.tab ?? this.state.remembered<TabId>('tab'),
      onSelect: () => this.update(),
      tabs: TABS.map(({ id, label }) => ({ id, label, content: () => this.tab(id).element })),
    });
    this.body.append(made.element);
    return made;
  }

  /** A tab is made when it is first needed. */
  private tab(id: TabId): Tab {
    const { create } = TABS.find((tab) => tab.id === id) ?? TABS[0];
    const tab = this.made.get(id) ?? create(this.state);
    this.made.set(id, tab);
    return tab;
  }

  private freshen(id: TabId): void {
    if (this.ready && !this.fresh.has(id)) {
      this.fresh.add(id);
      this.tab(id).refresh();
    }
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
    this.copied.hidden = true;
    this.element.dataset.tab = id;
    this.state.remember('tab', id);
    this.freshen(id);
    if (destination?.section) {
      this.made.get(id)?.reveal?.(destination.section);
    }
    if (destination?.cell) {
      this.made.get(id)?.showCell?.(destination.cell);
    }
  }
}
