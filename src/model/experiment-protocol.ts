import type { ExperimentReport } from './experiment-result';
import type { Failure, Progress } from './protocol';

/** What an Experiment view shows: a file by its URI, or a text that is in no file. */
export type ExperimentSubject = { uri: string } | { name: string; text: string };

export type ExperimentStatus =
  | { phase: 'running'; progress: Progress }
  /** Too long to start unasked. */
  | { phase: 'waiting'; seconds: number }
  | { phase: 'done' }
  | { phase: 'cancelled' }
  | { phase: 'failed'; failure: Failure };

export interface ShownReport extends ExperimentReport {
  /** The file's own, if it has one. */
  title?: string;
  /** Whether any replicate has finished. */
  simulated: boolean;
  /** Whether any plot names `outputs`. */
  hasOutputs: boolean;
  /** Whether any setting draws its X, which can then be saved. */
  hasMatrices: boolean;
}

export interface ExperimentProtocol {
  requests: {
    run(): void;
    cancel(): void;
    /** Opens the file, saving it first if there is none. */
    edit(): void;
    writeOutputs(): void;
    saveReplicates(): void;
    saveMatrices(): void;
  };
  events: {
    subject: { subject: ExperimentSubject; title: string };
    status: ExperimentStatus;
    report: ShownReport;
  };
}
