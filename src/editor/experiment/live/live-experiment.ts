import type { ExperimentPlan } from '../../../experiments/run/plan';
import type { ExperimentSource } from '../../../experiments/spec/parse';
import { planExperiment } from '../../../jobs/experiment/run';
import type { Runner } from '../../../jobs/runner';
import { CancelledError, InputError } from '../../../model/core/errors';
import { countOf, formatCount } from '../../../model/core/format';
import type { ExperimentReport, ExperimentResult } from '../../../model/experiment/result';
import { toFailure } from '../../../model/protocol/protocol';
import {
  type Activity,
  objectionTo,
  refusalMessage,
  type Standing,
} from '../../../model/view/standing';
import type { Simulations } from './simulations';

/** A run that should take less than this starts without being asked. */
const UNASKED_SECONDS = 5;

const STARTING: Activity = { phase: 'running', progress: { stage: 'Starting' } };

export interface Shown {
  plan: ExperimentPlan;
  result: ExperimentResult;
  report: ExperimentReport;
}

interface LiveListener {
  onStanding(standing: Standing): void;
  /** The newest text has been read. There is no plan if it has an error. */
  onPlan(plan: ExperimentPlan | undefined): void;
  onShown(shown: Shown): void;
  /** The text that the user saved has its whole result, and its outputs should now be written. */
  onDue(shown: Shown): void;
}

function roughly(seconds: number): string {
  if (seconds < 90) {
    return countOf(5 * Math.round(seconds / 5), 'second');
  }
  return seconds < 5400
    ? countOf(Math.round(seconds / 60), 'minute')
    : countOf(Math.round(seconds / 3600), 'hour');
}

/** Keeps a view in step with an experiment that is being edited. Only the newest text is run. */
export class LiveExperiment {
  /** The last result that was drawn, which may be of an earlier text. */
  shown?: Shown;
  /** How many runs it follows. One may go on while the newest text has an error. */
  runs = 0;

  private planning = new AbortController();
  private following = new AbortController();
  private activity = STARTING;
  private work: Promise<void> = Promise.resolve();
  /** Of the newest text. There is none while that is being read, or if it has an error. */
  private plan?: ExperimentPlan;
  /** A run was asked for, and its text is still being read. Reading it again must not lose that. */
  private isAsked = false;
  /** A saved text whose outputs are yet to be written. Cancel stops it from starting unasked. */
  private due?: { text: string; starts: boolean };

  constructor(
    private readonly runner: Runner,
    private readonly simulations: Simulations,
    private readonly listener: LiveListener,
  ) {}

  get standing(): Standing {
    const { activity, shown } = this;
    if (!shown || shown.plan !== this.plan) {
      return { ...activity, shown: shown ? 'outdated' : 'nothing' };
    }
    return { ...activity, shown: shown.result.done < shown.result.total ? 'partial' : 'current' };
  }

  /** A slow run starts only when `asked`. */
  update(source: ExperimentSource | Promise<ExperimentSource>, asked: boolean): Promise<void> {
    this.isAsked ||= asked;
    this.work = this.planAndFollow(source);
    return this.work;
  }

  /** If the text names outputs it runs, however slow, and they are due whenever that run ends. */
  saved(source: ExperimentSource): Promise<void> {
    this.due = { text: source.text, starts: true };
    return this.update(source, false);
  }

  cancel(): void {
    this.planning.abort();
    this.following.abort();
    this.isAsked = false;
    this.due &&= { ...this.due, starts: false };
    if (this.activity.phase === 'running') {
      this.tell({ phase: 'cancelled' });
    }
  }

  /** The result of the newest text, whole or as far as it got. Waits for it, or refuses. */
  async current(): Promise<Shown> {
    for (let awaited; awaited !== this.work;) {
      awaited = this.work;
      await awaited;
    }
    const objection = objectionTo(this.standing);
    if (objection !== undefined || !this.shown) {
      throw new InputError(refusalMessage(objection ?? ''), { code: 'not-current' });
    }
    return this.shown;
  }

  private tell(activity: Activity): void {
    this.activity = activity;
    this.listener.onStanding(this.standing);
  }

  private async planAndFollow(
    pending: ExperimentSource | Promise<ExperimentSource>,
  ): Promise<void> {
    this.planning.abort();
    this.planning = new AbortController();
    const { signal } = this.planning;
    this.plan = undefined;
    this.tell(STARTING);

    try {
      const source = await pending;
      const plan = await planExperiment(this.runner, source, { signal });
      const isAtHand = await this.simulations.has(plan);
      if (!signal.aborted) {
        await this.adopt(plan, source.text, this.isAsked || isAtHand);
      }
    } catch (error) {
      // A slip of the keyboard does not cost the run before it, which the view goes on drawing.
      if (!signal.aborted) {
        this.isAsked = false;
        this.listener.onPlan(undefined);
        this.tell({ phase: 'failed', failure: toFailure(error) });
      }
    }
  }

  private async adopt(plan: ExperimentPlan, text: string, mayStart: boolean): Promise<void> {
    this.plan = plan;
    this.isAsked = false;
    this.listener.onPlan(plan);
    const seconds = plan.estimate.seconds / this.runner.size;
    const hasOutputs = plan.experiment.plots.some(({ outputs }) => outputs.length > 0);
    const due = hasOutputs && this.due?.text === text ? this.due : undefined;
    const starts = mayStart || seconds < UNASKED_SECONDS || due?.starts;

    const previous = this.following;
    this.following = new AbortController();
    // The new plan joins before the old one leaves, so a change of looks does not restart a run.
    const followed = starts ? this.follow(plan, this.following.signal) : undefined;
    previous.abort();
    if (!starts) {
      this.tell({ phase: 'waiting', message: `This should take about ${roughly(seconds)}.` });
    }

    await followed;
    if (due && this.plan === plan && this.activity.phase === 'done' && this.shown) {
      this.due = undefined;
      this.listener.onDue(this.shown);
    }
  }

  private async follow(plan: ExperimentPlan, signal: AbortSignal): Promise<void> {
    const tell = (activity: Activity): void => {
      if (!signal.aborted && this.plan === plan) {
        this.tell(activity);
      }
    };
    const draw = async (result: ExperimentResult): Promise<void> => {
      const request = { experiment: plan.experiment, result };
      const report = await this.runner.run('experiment.reportExperiment', request, { signal });
      if (!signal.aborted) {
        const before = this.standing.shown;
        this.shown = { plan, result, report };
        this.listener.onShown(this.shown);
        if (this.standing.shown !== before) {
          this.tell(this.activity);
        }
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

    this.runs++;
    try {
      const result = await this.simulations.follow(plan, { signal, onPartial });
      await drawing;
      await draw(result);
      tell({ phase: 'done' });
    } catch (error) {
      if (!(error instanceof CancelledError)) {
        tell({ phase: 'failed', failure: toFailure(error) });
      }
    }
    this.runs--;
    if (this.activity.phase === 'failed') {
      this.tell(this.activity);
    }
  }
}
