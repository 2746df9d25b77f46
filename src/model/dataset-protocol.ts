import type { DataSource } from './data-options';
import type {
  CorrelationSummary,
  DatasetSummary,
  RankSummary,
  TableWindow,
  WindowRange,
} from './dataset';
import type { Place } from './errors';
import type { Figure } from './figure';
import type { FoldOptions, MethodChoice, NamedFit, PathOutline, Validation } from './path';
import type { Parcel } from './wire';

export type TabId = 'overview' | 'table' | 'path' | 'checks';

/** The part of the view that a command asks for. */
export interface Destination {
  tab: TabId;
  section?: string;
}

/** The choices made for one file, as JSON values. */
export type Memory = Record<string, unknown>;

export interface Opening {
  path: string;
  memory: Memory;
  unsaved: boolean;
  destination?: Destination;
}

export interface PathChoices extends MethodChoice {
  source: DataSource;
  truth?: string;
}

export interface ColumnQuestion {
  title: string;
  names: string[];
  picked: string[];
}

export interface DatasetProtocol {
  requests: {
    datasetOpen(): Opening;
    datasetRemember(memory: Memory): void;
    datasetPickFile(title: string): string | undefined;
    datasetPickColumns(question: ColumnQuestion): string[] | undefined;
    /** In the text editor, beside the view. */
    datasetShowText(place: Place): void;
    datasetPlantSignals(source: DataSource): void;

    datasetSummary(source: DataSource): Parcel<DatasetSummary>;
    datasetCorrelations(source: DataSource): { summary: CorrelationSummary; figure: Figure };
    datasetRank(source: DataSource): RankSummary;
    datasetCells(request: WindowRange & { source: DataSource }): TableWindow;
  };
  events: {
    /** A file that the view has read was saved, replaced or deleted. */
    datasetChanged: null;
    datasetUnsaved: boolean;
    datasetReveal: Destination;
  };
}

/** The host keeps the coefficients of the last path solved. The other requests are about it. */
export interface PathProtocol {
  requests: {
    pathSolve(choices: PathChoices): { outline: PathOutline; tradeoff?: Figure };
    pathFigure(request: { standardized: boolean }): Figure;
    pathFit(position: number): NamedFit;
    pathValidate(options: FoldOptions): Validation & { figure: Figure };
    /** The fit at one position, or else at every step. */
    pathSave(request: { position?: number }): void;
  };
  events: object;
}
