import type { Remedy } from '../core/remedy';
import type { OutputStatus } from '../experiment/outputs';
import type { ExperimentReport } from '../experiment/result';
import type { StoreStatus } from '../experiment/store';
import type { Standing } from '../view/standing';

/** What an Experiment view shows: a file by its URI, or a text that is in no file. */
export type ExperimentSubject = { uri: string } | { name: string; text: string };

export interface ShownReport extends ExperimentReport {
  /** The file's own, if it has one. */
  title?: string;
  /** Whether any replicate has finished. */
  simulated: boolean;
  /** Whether any setting draws its X, which can then be saved. */
  hasMatrices: boolean;
}

export interface ShownStore {
  /** The folder's own name. */
  name: string;
  status: StoreStatus;
}

export interface ExperimentProtocol {
  /** Those that give a string answer with a sentence, which is empty if the user declined. */
  requests: {
    run(): void;
    cancel(): void;
    /** Opens the file, saving it first if there is none. */
    edit(): void;
    /** Makes in the file the choice that an error or a notice offers. */
    applyRemedy(remedy: Remedy): void;
    chooseStore(): void;
    writeSlurmScript(): void;
    writeOutputs(): string;
    saveReplicates(): string;
    saveMatrices(): string;
    /** These two serve the user's own method, and need no result. */
    exportData(): string;
    openStarter(): string;
  };
  events: {
    subject: { subject: ExperimentSubject; title: string };
    /** An earlier text's run goes on while the newest has an error. */
    standing: Standing & { isSimulating: boolean };
    report: ShownReport;
    /** Empty if no plot names any, or while the text has an error. */
    outputs: OutputStatus[];
    /** Null if the file names none, or while that cannot be read. */
    store: ShownStore | null;
  };
}
