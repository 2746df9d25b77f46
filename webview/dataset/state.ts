import type { Remedy } from '../../src/model/core/remedy';
import { controlOf, type DataOptions, type DataSource } from '../../src/model/data/data-options';
import type { DatasetSummary } from '../../src/model/data/dataset';
import type { DatasetProtocol, TabId } from '../../src/model/protocol/dataset';
import { type SetAside, without } from '../../src/model/view/set-aside';
import type { ChoiceMemory } from '../shared/choices';
import { connect } from '../shared/messaging';
import { Result, type ResultOptions } from '../shared/result';

export const host = connect<DatasetProtocol>();

/** The λ of the Path tab's cursor, on the mean scale, or why it is not on a Lasso path. */
export type PathCursor = { lambda: number } | { missing: string };

/** What reading the file gave. */
export interface Reading {
  value: DatasetSummary;
  /** The choices, less those that were set aside. */
  applied: DataSource;
  setAside: SetAside[];
}

interface Listeners {
  /** The file must be read again. */
  onOptions(): void;
  /** The summary stands, but the tabs' results do not. */
  onTruth(): void;
  onCursor(): void;
  /** Another tab wants the cursor, so the Path tab must be up to date though it is not in sight. */
  needPath(): void;
  showTab(id: TabId): void;
}

/** The choices made for one file, and what is known of the file under them. */
export class DatasetState {
  private reading?: Reading;
  private placed?: PathCursor;
  private validity = new AbortController();
  private readonly results: { withdraw(): void }[] = [];

  constructor(
    readonly path: string,
    private readonly memory: ChoiceMemory,
    private readonly listeners: Listeners,
  ) {}

  options(): DataOptions {
    return this.remembered<DataOptions>('options') ?? {};
  }

  /** An undefined value goes back to what is detected, or to the default. */
  choose(changes: DataOptions): void {
    // A response that was named is a column of the file that it was named for.
    const response = 'responseFile' in changes ? undefined : this.options().response;
    const isNewResponse = 'response' in changes || 'responseFile' in changes;
    const positive = isNewResponse ? undefined : this.options().positive;
    const entries = Object.entries({ ...this.options(), response, positive, ...changes });
    this.remember(
      'options',
      Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
    );
    this.listeners.onOptions();
  }

  /** Makes a remedy's choice. One without a value is of a file, which the user picks. */
  async apply({ option, value, replaces }: Remedy): Promise<void> {
    const { input, label = option } = controlOf(option) ?? {};
    const chosen = value ?? (await this.pickFile(label));
    if (chosen !== undefined) {
      const earlier = this.options()[option as keyof DataOptions] ?? [];
      const isList = input === 'list' || input === 'columns';
      const replaced = replaces === undefined ? {} : { [replaces]: undefined };
      this.choose({ ...replaced, [option]: isList ? [earlier, chosen].flat() : chosen });
    }
  }

  resetOptions(): void {
    this.remember('options', {});
    this.listeners.onOptions();
  }

  forget({ choice }: SetAside): void {
    this.remember('options', without(this.options(), choice));
    this.listeners.onOptions();
  }

  /** A tab's result. It is withdrawn whenever the data or the choices change, until it is asked again. */
  result<Inputs, Value>(options: ResultOptions<Inputs, Value>): Result<Inputs, Value> {
    const result = new Result(options);
    // Those that others depend on are made last, and withdrawn first.
    this.results.unshift(result);
    return result;
  }

  /** Ends the tabs' work. */
  invalidate(): void {
    this.validity.abort();
    this.results.forEach((result) => result.withdraw());
    this.placed = undefined;
  }

  /** What a tab started during the reading was about the data before it. */
  accept(reading: Reading): void {
    this.invalidate();
    this.reading = reading;
    this.validity = new AbortController();
  }

  /** All that the user has chosen, whether or not it applies. */
  chosen = (): DataSource => ({ ...this.options(), path: this.path });
  /** What the summary was read with. */
  source = (): DataSource => this.reading?.applied ?? this.chosen();
  summary = (): DatasetSummary => this.reading?.value as DatasetSummary;
  /** Aborts once the data or the choices change, whether or not the tab is visible. */
  signal = (): AbortSignal => this.validity.signal;
  truthFile = (): string | undefined => this.remembered<string>('truth');
  showTab = (id: TabId): void => this.listeners.showTab(id);
  remembered = <T>(key: string): T | undefined => this.memory.get<T>(key);
  pickFile = (title: string): Promise<string | undefined> => host.request('datasetPickFile', title);

  /** Undefined while the Path tab is finding it. */
  cursor = (): PathCursor | undefined => {
    this.listeners.needPath();
    return this.placed;
  };

  setCursor = (cursor: PathCursor | undefined): void => {
    if (JSON.stringify(cursor) !== JSON.stringify(this.placed)) {
      this.placed = cursor;
      this.listeners.onCursor();
    }
  };

  setTruthFile = (path: string | undefined): void => {
    this.remember('truth', path);
    this.listeners.onTruth();
  };

  /** JSON values, kept for each file. */
  remember = (key: string, value: unknown): void => this.memory.set(key, value);
}
