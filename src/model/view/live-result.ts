import { CancelledError, InputError } from '../core/errors';
import { type Supervision, toFailure } from '../protocol/protocol';
import { type Activity, objectionTo, refusalMessage, type Shown, type Standing } from './standing';

export interface Computation<Value> extends Required<Supervision> {
  /** Shows the part that is done. The value itself must say how much that is. */
  onPartial(value: Value): void;
}

export interface LiveResultOptions<Inputs, Value> {
  /** Such as "Reading". */
  stage: string;
  /** Gives the value and shows nothing, since newer inputs may overtake it. */
  compute(inputs: Inputs, computation: Computation<Value>): Promise<Value>;
  show(value: Value, inputs: Inputs): void;
  onStanding?(standing: Standing): void;
  /** For sliders: quick work is left to finish and is shown, and then the newest inputs are taken. */
  paced?: boolean;
  /** Starting again takes away a part that is on show, since nothing can be asked of it any more. */
  restartsAfresh?: boolean;
}

/** One spell during which the inputs stay the same. */
interface Question<Inputs> {
  inputs: Inputs;
  key: string;
}

/**
 * A result that knows the inputs that made it. Inputs are JSON values, and must hold all that the
 * result depends on: for a file, a number that changes when the file does.
 */
export class LiveResult<Inputs, Value> {
  private question?: Question<Inputs>;
  private made?: { question: Question<Inputs>; value: Value; isPartial: boolean };
  private running?: AbortController;
  private activity: Activity = { phase: 'waiting', message: '' };
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly options: LiveResultOptions<Inputs, Value>) {}

  get standing(): Standing {
    return { ...this.activity, shown: this.shown };
  }

  /** The whole result of the present inputs, if it is there. */
  get value(): Value | undefined {
    return this.shown === 'current' ? this.made?.value : undefined;
  }

  /** Computes for these inputs. The same ones again change nothing, even after Cancel or an error. */
  ask(inputs: Inputs): void {
    if (!this.adopt(inputs) && this.activity.phase !== 'waiting') {
      return;
    }
    if (this.options.paced && this.running) {
      this.announce(this.activity);
    } else {
      this.start();
    }
  }

  /** For slow work: takes the inputs, and waits for `start`. */
  offer(inputs: Inputs, message: string): void {
    if (this.adopt(inputs)) {
      this.stop({ phase: 'waiting', message });
    }
  }

  /** There are no inputs to compute for. The message says what is missing; none, that new ones will come. */
  withdraw(message = ''): void {
    this.question = undefined;
    this.stop({ phase: 'waiting', message });
  }

  /** The inputs are themselves being computed. Actions wait until `ask` or `withdraw` follows. */
  postpone(): void {
    this.question = undefined;
    this.stop({ phase: 'running', progress: { stage: this.options.stage } });
  }

  /** Starts work that was offered, was cancelled or failed. */
  start(): void {
    if (this.options.restartsAfresh && this.shown === 'partial') {
      this.made = undefined;
    }
    if (this.question) {
      void this.run(this.question);
    }
  }

  cancel(): void {
    if (this.running) {
      this.stop({ phase: 'cancelled' });
    }
  }

  /** For Save, Export, Pin and Copy: waits for work under way, and else refuses with the reason. */
  async current(): Promise<{ value: Value; inputs: Inputs }> {
    while (this.activity.phase === 'running') {
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    const objection = objectionTo(this.standing);
    if (objection !== undefined || !this.made) {
      throw new InputError(refusalMessage(objection ?? ''), { code: 'not-current' });
    }
    return { value: this.made.value, inputs: this.made.question.inputs };
  }

  private get shown(): Shown {
    if (!this.made) {
      return 'nothing';
    }
    if (this.made.question !== this.question) {
      return 'outdated';
    }
    return this.made.isPartial ? 'partial' : 'current';
  }

  /** Whether the inputs are new. */
  private adopt(inputs: Inputs): boolean {
    const key = JSON.stringify([inputs]);
    const isNew = key !== this.question?.key;
    if (isNew) {
      this.question = { inputs, key };
    }
    return isNew;
  }

  private async run(question: Question<Inputs>): Promise<void> {
    const { stage } = this.options;
    this.running?.abort();
    const controller = (this.running = new AbortController());
    const { signal } = controller;

    const show = (value: Value, isPartial: boolean): void => {
      if (!signal.aborted) {
        this.made = { question, value, isPartial };
        this.options.show(value, question.inputs);
      }
    };
    const report = (activity: Activity): void => {
      if (!signal.aborted) {
        this.announce(activity);
      }
    };

    let ending: Activity = { phase: 'done' };
    report({ phase: 'running', progress: { stage } });
    try {
      const value = await this.options.compute(question.inputs, {
        signal,
        onProgress: (progress) =>
          report({ phase: 'running', progress: { ...progress, stage: progress.stage || stage } }),
        onPartial: (partial) => {
          show(partial, true);
          report(this.activity);
        },
      });
      show(value, false);
    } catch (error) {
      ending =
        error instanceof CancelledError
          ? { phase: 'cancelled' }
          : { phase: 'failed', failure: toFailure(error) };
    }

    if (signal.aborted) {
      return;
    }
    if (question === this.question) {
      this.stop(ending);
    } else {
      this.start();
    }
  }

  private stop(activity: Activity): void {
    this.running?.abort();
    this.running = undefined;
    this.announce(activity);
  }

  private announce(activity: Activity): void {
    this.activity = activity;
    this.options.onStanding?.(this.standing);
    this.waiting.splice(0).forEach((resume) => resume());
  }
}
