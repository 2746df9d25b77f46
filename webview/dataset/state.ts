import type { DataOptions, DataSource } from '../../src/model/data-options';
import type { DatasetSummary } from '../../src/model/dataset';
import type { DatasetProtocol, Memory, Opening, TabId } from '../../src/model/dataset-protocol';
import { connect } from '../shared/messaging';
import type { PathCursor, TabContext } from './tab';

export const host = connect<DatasetProtocol>();

interface Listeners {
  /** The file must be read again. */
  onOptions(): void;
  /** The summary stands, but the tabs' results do not. */
  onTruth(): void;
  onCursor(): void;
  showTab(id: TabId): void;
}

/** The choices made for one file, and what is known of the file under them. */
export class DatasetState implements TabContext {
  private readonly path: string;
  private readonly memory: Memory;
  private known?: DatasetSummary;
  private placed?: PathCursor;
  private validity = new AbortController();

  constructor(
    opening: Opening,
    private readonly listeners: Listeners,
  ) {
    this.path = opening.path;
    this.memory = opening.memory;
  }

  options(): DataOptions {
    return this.remembered<DataOptions>('options') ?? {};
  }

  /** An undefined value goes back to what is detected, or to the default. */
  choose(changes: DataOptions): void {
    const entries = Object.entries({ ...this.options(), ...changes });
    this.remember(
      'options',
      Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
    );
    this.listeners.onOptions();
  }

  resetOptions(): void {
    this.remember('options', {});
    this.listeners.onOptions();
  }

  /** Cancels the tabs' work. Until `accept`, anything that they start is cancelled too. */
  invalidate(): void {
    this.validity.abort();
    this.placed = undefined;
  }

  accept(summary: DatasetSummary): void {
    this.known = summary;
    this.validity = new AbortController();
  }

  source = (): DataSource => ({ ...this.options(), path: this.path });
  summary = (): DatasetSummary => this.known as DatasetSummary;
  signal = (): AbortSignal => this.validity.signal;
  cursor = (): PathCursor | undefined => this.placed;
  truthFile = (): string | undefined => this.remembered<string>('truth');
  showTab = (id: TabId): void => this.listeners.showTab(id);
  remembered = <T>(key: string): T | undefined => this.memory[key] as T | undefined;
  pickFile = (title: string): Promise<string | undefined> => host.request('datasetPickFile', title);

  setCursor = (cursor: PathCursor | undefined): void => {
    this.placed = cursor;
    this.listeners.onCursor();
  };

  setTruthFile = (path: string | undefined): void => {
    this.remember('truth', path);
    this.listeners.onTruth();
  };

  remember = (key: string, value: unknown): void => {
    this.memory[key] = value;
    void host.paced('datasetRemember', this.memory);
  };
}
