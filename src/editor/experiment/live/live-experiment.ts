import { isDeepStrictEqual } from 'node:util';
import type { ExperimentPlan } from '../../../experiments/run/plan';
import type { ExperimentSource } from '../../../experiments/spec/parse';
import { planExperiment, readStore } from '../../../jobs/experiment/run';
import type { Holdings } from '../../../jobs/experiment/store/holdings';
import type { Runner } from '../../../jobs/runner';
import { CancelledError, InputError } from '../../../model/core/errors';
import { countOf, formatCount } from '../../../model/core/format';
import { needsResults } from '../../../model/experiment/external';
import type { ExperimentReport, ExperimentResult } from '../../../model/experiment/result';
import type { StoreStatus } from '../../../model/experiment/store';
import { toFailure } from '../../../model/protocol/protocol';
import {
  type Activity,
  objectionTo,
  refusalMessage,
  type Standing,
} from '../../../model/view/standing';
import type { Following, Simulations } from './simulations';
import { lookInStore } from './store-watch';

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
  /** Of the newest text too, while an external method lacks its results. */
  private planOfOthers?: ExperimentPlan;
  /** A run was asked for, and its text is still being read. Reading it again must not lose that. */
  private isAsked = false;
  /** A saved text whose outputs are yet to be written. Cancel stops it from starting unasked. */
  private due?: { text: string; starts: boolean };
  /** A plan that waits to be asked for, and what its store held when that was last read. */
  private idle?: { plan: ExperimentPlan; text: string; signal: AbortSignal; status?: StoreStatus };
  private lastRead?: { key: string; result: ExperimentResult };

  constructor(
    private readonly runner: Runner,
    private readonly simulations: Simulations,
    private readonly listener: LiveListener,
  ) {}

  get standing(): Standing {
    const { activity, shown } = this;
    if (shown && shown.plan === this.planOfOthers) {
      return { ...activity, shown: 'partial' };
    }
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

  /** If the text names outputs they are due when its result is whole. Without a store it runs, however slow. */
  saved(source: ExperimentSource): Promise<void> {
    this.due = { text: source.text, starts: true };
    return this.update(source, false);
  }

  /** While nothing runs, the view follows what others add to the plan's store. */
  async storeHolds(status: StoreStatus | undefined): Promise<void> {
    const { idle } = this;
    if (idle && !idle.signal.aborted && !isDeepStrictEqual(status, idle.status)) {
      this.work = this.adopt(idle.plan, idle.text, idle.signal);
      await this.work;
    }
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
    const objection = objectionTo(
      this.plan ? this.standing : { ...this.activity, shown: 'outdated' },
    );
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
    this.plan = this.planOfOthers = undefined;
    this.tell(STARTING);

    let source: ExperimentSource | undefined;
    try {
      source = await pending;
      const plan = await planExperiment(this.runner, source, { signal });
      if (!signal.aborted) {
        this.plan = plan;
        this.listener.onPlan(plan);
        await this.adopt(plan, source.text, signal);
      }
    } catch (error) {
      // A slip of the keyboard does not cost the run before it, which the view goes on drawing.
      if (!signal.aborted) {
        this.isAsked = false;
        this.listener.onPlan(undefined);
        this.tell({ phase: 'failed', failure: toFailure(error) });
        if (source && error instanceof InputError && needsResults(error.code)) {
          // The error that is shown says what to do, whatever becomes of this.
          await this.drawOthers(source, signal).catch(() => undefined);
        }
      }
    }
  }

  /**
   * While the user's own method lacks its results, draws the other methods, if that is quick. Their
   * plan is never the current one, so no output is written from it, and nothing stored.
   */
  private async drawOthers(source: ExperimentSource, signal: AbortSignal): Promise<void> {
    const plan = await this.runner.run('experiment.planData', source, { signal });
    if (!signal.aborted && plan.estimate.seconds / this.runner.size < UNASKED_SECONDS) {
      this.planOfOthers = plan;
      const result = await this.simulations.follow(plan, { signal, isUnasked: true });
      await this.draw(plan, result, signal);
    }
  }

  /** A store that cannot be read leaves the plan in place, so that the view recovers with it. */
  private async adopt(plan: ExperimentPlan, text: string, signal: AbortSignal): Promise<void> {
    this.idle = undefined;
    let status: StoreStatus | undefined;
    try {
      const holdings = await lookInStore(plan, signal);
      const isAtHand = await this.simulations.has(plan);
      status = holdings?.status;
      if (!signal.aborted) {
        await this.startOrWait(plan, text, { holdings, isAtHand });
      }
    } catch (error) {
      if (!signal.aborted) {
        this.isAsked = false;
        this.tell({ phase: 'failed', failure: toFailure(error) });
      }
    }
    const { phase } = this.activity;
    if (!signal.aborted && (phase === 'waiting' || (phase === 'failed' && !status))) {
      this.idle = { plan, text, signal, status };
    }
  }

  private async startOrWait(
    plan: ExperimentPlan,
    text: string,
    { holdings, isAtHand }: { holdings?: Holdings; isAtHand: boolean },
  ): Promise<void> {
    const seconds = (holdings?.status.secondsLeft ?? plan.estimate.seconds) / this.runner.size;
    const isQuick = seconds < UNASKED_SECONDS;
    const { plots, tables } = plan.experiment;
    const hasOutputs = [...plots, ...tables].some(({ outputs }) => outputs.length > 0);
    const due = hasOutputs && this.due?.text === text ? this.due : undefined;
    // A study with a store may be meant for a cluster, so saving its file does not start it.
    const isAsked = this.isAsked || (due?.starts && (isQuick || !holdings));
    const starts = isAsked || isAtHand || isQuick;
    this.isAsked = false;

    const previous = this.following;
    this.following = new AbortController();
    const { signal } = this.following;
    // The new plan joins before the old one leaves, so a change of looks does not restart a run.
    const followed = starts ? this.follow(plan, { signal, isUnasked: !isAsked }) : undefined;
    previous.abort();
    if (!starts) {
      const isBegun = holdings && holdings.status.paths.held > 0;
      if (holdings && holdings.status.replicates.held > 0) {
        await this.draw(plan, await this.storedResult(plan, holdings, signal), signal);
      }
      const message = `${isBegun ? 'The rest' : 'This'} should take about ${roughly(seconds)}.`;
      this.tellOf(plan, signal, { phase: 'waiting', message });
    }

    await followed;
    if (due && this.plan === plan && this.activity.phase === 'done' && this.shown) {
      this.due = undefined;
      this.listener.onDue(this.shown);
    }
  }

  /** A change of looks does not read the store again. */
  private async storedResult(
    plan: ExperimentPlan,
    holdings: Holdings,
    signal: AbortSignal,
  ): Promise<ExperimentResult> {
    const key = JSON.stringify([plan.key, holdings.stretches]);
    if (this.lastRead?.key !== key) {
      this.lastRead = { key, result: await readStore(this.runner, plan, holdings, { signal }) };
    }
    return { ...this.lastRead.result, notices: plan.notices };
  }

  private tellOf(plan: ExperimentPlan, signal: AbortSignal, activity: Activity): void {
    if (!signal.aborted && this.plan === plan) {
      this.tell(activity);
    }
  }

  private async draw(
    plan: ExperimentPlan,
    result: ExperimentResult,
    signal: AbortSignal,
  ): Promise<void> {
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
  }

  private async follow(plan: ExperimentPlan, following: Following): Promise<void> {
    const { signal } = following;
    const tell = (activity: Activity): void => this.tellOf(plan, signal, activity);
    const draw = (result: ExperimentResult): Promise<void> => this.draw(plan, result, signal);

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
      const result = await this.simulations.follow(plan, { ...following, onPartial });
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
