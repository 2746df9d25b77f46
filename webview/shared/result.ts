import { LiveResult, type LiveResultOptions } from '../../src/model/view/live-result';
import type { Child } from './dom';
import { type RegionOptions, ResultRegion, whenCurrent } from './result-region';

export type ResultOptions<Inputs, Value> = LiveResultOptions<Inputs, Value> &
  Omit<RegionOptions, 'start' | 'cancel'> & {
    /** For work of a moment, as `paced` work is: no Cancel, and no progress over a result. */
    quiet?: boolean;
  };

/** A result that a page asks for, joined to the region that shows it. */
export class Result<Inputs, Value> extends LiveResult<Inputs, Value> {
  private readonly region: ResultRegion;
  private readonly content: HTMLElement;

  constructor(options: ResultOptions<Inputs, Value>) {
    super({
      ...options,
      show: (value, inputs) => {
        this.region.brighten();
        options.show(value, inputs);
      },
      onStanding: (standing) => {
        this.region.show(standing);
        options.onStanding?.(standing);
      },
    });
    this.content = options.content[0];
    this.region = new ResultRegion({
      hidesWhenWaiting: true,
      ...options,
      start: () => this.start(),
      cancel: options.paced || options.quiet ? undefined : () => this.cancel(),
    });
  }

  /** Progress, Cancel, errors and invitations, for the view to put above the content. */
  get status(): HTMLElement {
    return this.region.status.element;
  }

  override offer(inputs: Inputs, message: string, ...actions: Child[]): void {
    this.region.invitation = actions;
    super.offer(inputs, message);
  }

  override withdraw(message?: string, ...actions: Child[]): void {
    this.region.invitation = actions;
    super.withdraw(message);
  }

  /** The results that this one lies within must be current too. */
  override async current(): Promise<{ value: Value; inputs: Inputs }> {
    await whenCurrent(this.content);
    return super.current();
  }
}
