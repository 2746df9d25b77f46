import type { ExperimentSource } from '../../experiments/parse';
import { CancelledError } from '../../model/errors';
import type { ExperimentStatus } from '../../model/experiment-protocol';
import type { ExperimentReport, ExperimentResult } from '../../model/experiment-result';
import { formatCount } from '../../model/format';
import { toFailure } from '../../model/protocol';
import type { Runner } from '../runner';
import { type Plan, planExperiment } from './run';
import type { Simulations } from './simulations';

/** A run that should take less than this starts without being asked. */
const UNASKED_SECONDS = 5;

export interface Shown {
  plan: Plan;
  result: ExperimentResult;
  report: ExperimentReport;
}

interface LiveListener {
  onStatus(status: ExperimentStatus): void;
  onShown(shown: Shown): void;
}

/** Keeps a view in step with an experiment that is being edited. Only the newest text is shown. */
export class LiveExperiment {
  private planning = new AbortController();
  private following = new AbortController();
  /** While the newest text has an error, that is the status, whatever an older run goes on to do. */
  private broken = false;

  constructor(
    private readonly runner: Runner,
    private readonly simulations: Simulations<Plan>,
    private readonly listener: LiveListener,
  ) {}

  /** A slow run starts only when `asked`. A text with an error leaves the run before it going. */
  async update(source: ExperimentSource, asked: boolean): Promise<void> {
    this.planning.abort();
    this.planning = new AbortController();
    const { signal } = this.planning;
    let plan: Plan;
    let starts: boolean;
    const seconds = (): number => plan.estimate.seconds / this.runner.size;
    try {
      plan = await planExperiment(this.runner, source, { signal });
      starts = asked || seconds() < UNASKED_SECONDS || (await this.simulations.has(plan));
    } catch (error) {
      if (!signal.aborted) {
        this.fail(error);
      }
      return;
    }
    if (signal.aborted) {
      return;
    }

    this.broken = false;
    const previous = this.following;
    this.following = new AbortController();
    // The new plan joins before the old one leaves, so a change of looks does not restart a run.
    const followed = starts ? this.follow(plan, this.following.signal) : undefined;
    previous.abort();
    if (!starts) {
      this.listener.onStatus({ phase: 'waiting', seconds: seconds() });
    }
    await followed;
  }

  /** Shows an error in place of the newest text's status. */
  fail(error: unknown): void {
    this.planning.abort();
    this.broken = true;
    this.listener.onStatus({ phase: 'failed', failure: toFailure(error) });
  }

  stop(): void {
    this.planning.abort();
    this.following.abort();
  }

  private async follow(plan: Plan, signal: AbortSignal): Promise<void> {
    const tell = (status: ExperimentStatus): void => {
      if (!signal.aborted && !this.broken) {
        this.listener.onStatus(status);
      }
    };
    const draw = async (result: ExperimentResult): Promise<void> => {
      const request = { experiment: plan.experiment, result };
      const report = await this.runner.run('experiment.reportExperiment', request, { signal });
      if (!signal.aborted) {
        this.listener.onShown({ plan, result, report });
      }
    };

    // A partial result that comes while another is being drawn is skipped: a later one has it all.
    let drawing: Promise<unknown> | undefined;
    const onPartial = (partial: ExperimentResult): void => {
      const { done, total } = partial;
      const stage = `${formatCount(done)} of ${formatCount(total)} replicates`;
      tell({
        phase: 'running',
        progress: { stage, fraction: total > 0 ? done / total : undefined },
      });
      drawing ??= Promise.allSettled([draw(partial)]).then(() => (drawing = undefined));
    };

    try {
      tell({ phase: 'running', progress: { stage: 'Starting' } });
      const result = await this.simulations.follow(plan, { signal, onPartial });
      await drawing;
      await draw(result);
      tell({ phase: 'done' });
    } catch (error) {
      if (!(error instanceof CancelledError)) {
        tell({ phase: 'failed', failure: toFailure(error) });
      }
    }
  }
}
