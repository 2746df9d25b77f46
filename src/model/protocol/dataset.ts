import type { CommandChoices, DataSource } from '../data/data-options';
import type {
  CorrelationSummary,
  DatasetSummary,
  RankSummary,
  TableCell,
  TableWindow,
  WindowRange,
} from '../data/dataset';
import type { Place } from '../core/errors';
import type { Notice } from '../core/notice';
import type { Figure } from '../figure/figure';
import type {
  FdrCurve,
  FoldOptions,
  MethodChoice,
  MethodDescription,
  NamedFit,
  PathOutline,
  PathPlace,
  Validation,
} from '../path/path';
import type { EncodedJson } from './wire';

export type TabId = 'overview' | 'table' | 'path' | 'discoveries' | 'graph' | 'checks';

/** The part of the view that a command asks for. */
export interface Destination {
  tab: TabId;
  section?: string;
  cell?: TableCell;
}

export interface Opening {
  path: string;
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

export interface ShownCorrelations {
  summary: CorrelationSummary;
  figure: Figure;
}

export interface DatasetProtocol {
  requests: {
    datasetOpen(): Opening;
    datasetPickFile(title: string): string | undefined;
    datasetPickColumns(question: ColumnQuestion): string[] | undefined;
    /** In the text editor, beside the view. */
    datasetShowText(place: Place): void;
    /** Turns the view to that cell of its Table tab, for a file that has no text to show. */
    datasetShowCell(request: { source: DataSource; place: Place }): void;
    datasetPlantSignals(source: DataSource): void;
    /** Gives the line that it copied. */
    datasetCopyCommand(choices: CommandChoices): string;

    datasetSummary(source: DataSource): EncodedJson<DatasetSummary>;
    datasetCorrelations(source: DataSource): ShownCorrelations;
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

/** A file of rows to predict, and the place on the path to predict them from. */
export interface NewRowsAt extends PathPlace {
  file: string;
}

export interface ShownPath {
  outline: PathOutline;
  tradeoff?: Figure;
}

export interface PathLooks {
  standardized: boolean;
  whole: boolean;
  /** Marks the λ that cross-validation chose, and names their variables. */
  validated: boolean;
  /** Of a relaxed path: the blend to draw, if not its own. */
  gamma?: number;
}

export interface PathDrawing extends PathLooks {
  /** Names one of the starts that an unfinished path has sent, by its number of steps. */
  steps?: number;
}

export interface ShownValidation extends Validation {
  figure: Figure;
  /** Replaces the path, which had to go further to reach λ_min. */
  longer?: ShownPath;
}

export interface EstimatedFdr {
  fdr: FdrCurve;
  sentence: string;
  figure: Figure;
}

export interface PredictionSummary {
  sentence: string;
  notices: Notice[];
}

/** The host keeps the coefficients of the last path solved. The other requests are about it. */
export interface PathProtocol {
  requests: {
    pathMethods(): MethodDescription[];
    pathSolve(request: { run: number; choices: PathChoices }): ShownPath;
    pathFigure(drawing: PathDrawing): EncodedJson<Figure>;
    pathFit(place: PathPlace): NamedFit;
    pathValidate(options: FoldOptions): ShownValidation;
    /** If `validated`, over the λ of the last cross-validation, whose figure it joins. */
    pathFdr(request: { validated: boolean }): EstimatedFdr;
    pathPredict(request: NewRowsAt): PredictionSummary;
    pathSavePredictions(request: NewRowsAt): string;
    /** The fit at one position, or else at every step. A save says what it did. */
    pathSave(place: Partial<PathPlace>): string;
  };
  events: {
    /** The start of a path that is still being followed, which replaces the one before. */
    pathGrown: { run: number; piece: ShownPath };
  };
}
