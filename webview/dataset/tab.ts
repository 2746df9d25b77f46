import type { DataSource } from '../../src/model/data-options';
import type { DatasetSummary } from '../../src/model/dataset';
import type { TabId } from '../../src/model/dataset-protocol';

export interface Tab {
  element: HTMLElement;
  /** The tab is visible, and the data or the choices are new to it. */
  refresh(): void;
  /** A command asked for this part of the tab. Comes after `refresh`. */
  reveal?(section: string): void;
}

/** Where the Path tab's cursor stands. */
export interface PathCursor {
  /** On the mean scale. */
  lambda: number;
  support: string[];
  signs: ('+' | '-')[];
}

/** What the Dataset view gives each of its tabs. */
export interface TabContext {
  source(): DataSource;
  summary(): DatasetSummary;
  /** Aborts once the data or the choices change, whether or not the tab is visible. */
  signal(): AbortSignal;
  truthFile(): string | undefined;
  setTruthFile(path: string | undefined): void;
  /** Undefined until the Path tab has a path of the current data. */
  cursor(): PathCursor | undefined;
  setCursor(cursor: PathCursor | undefined): void;
  showTab(id: TabId): void;
  /** JSON values, kept for each file. */
  remembered<T>(key: string): T | undefined;
  remember(key: string, value: unknown): void;
  pickFile(title: string): Promise<string | undefined>;
}
