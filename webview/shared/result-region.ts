/** The part of a page that shows a result. It is dimmed, with the reason, unless that is current. */
import { InputError } from '../../src/model/core/errors';
import { fromFailure } from '../../src/model/protocol/protocol';
import {
  isUpdating,
  objectionTo,
  refusalMessage,
  type Standing,
} from '../../src/model/view/standing';
import { waitFor } from './actions';
import { button } from './controls';
import { type Child, h } from './dom';
import { type Remedier, type Status, status } from './feedback';
import { SETTLING, unsettledIn } from './typed-field';

/** In milliseconds. Quick work does not flicker. */
const DIMMING_DELAY = 200;

export interface RegionOptions {
  /** All that shows the result. The first, a block or a `.stack`, carries the reason. */
  content: HTMLElement[];
  /** The forms that give the inputs. A refused or half-typed field there dims the result. */
  fields?: HTMLElement[];
  /** Whether one of those forms bears on the result just now. By default, all do. */
  dependsOn?(form: HTMLElement): boolean;
  start(): void;
  /** Without it, work has no Cancel, and shows progress only until there is a first result. */
  cancel?(): void;
  /** Takes an earlier result away under an invitation, in place of dimming it. */
  hidesWhenWaiting?: boolean;
  remedier?: Remedier;
  /** Ways on from an error, beside its own remedies. By default, Try Again. */
  waysOn?(error: Error, tryAgain: HTMLElement): Child[];
}

const regions = new WeakMap<Element, ResultRegion>();

export class ResultRegion {
  /** Progress, Cancel, errors and invitations. */
  readonly status: Status;
  /** What to offer while the standing is `waiting`. */
  invitation: Child[] = [];

  private readonly reason = h('span');
  private readonly badge = h('div', { class: 'outdated-reason' }, this.reason);
  private readonly waiting: (() => void)[] = [];
  private standing: Standing = { phase: 'waiting', message: '', shown: 'nothing' };
  private dimming?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: RegionOptions) {
    this.status = status(options.remedier);
    options.content.forEach((element) => regions.set(element, this));
    for (const form of options.fields ?? []) {
      form.addEventListener(SETTLING, () => this.showContent());
    }
    this.showContent();
  }

  show(standing: Standing): void {
    this.standing = standing;
    this.showStatus();
    this.showContent();
    this.waiting.splice(0).forEach((resume) => resume());
  }

  /** A result that keeps up with a slider stays bright, though it is always a moment behind. */
  brighten(): void {
    this.dim(undefined);
  }

  /** Waits for work under way, and refuses with the reason if the result is then not current. */
  async whenCurrent(): Promise<void> {
    while (this.standing.phase === 'running' && !this.unsettled()) {
      await waitFor(new Promise<void>((resolve) => this.waiting.push(resolve)));
    }
    const objection = this.unsettled() ?? objectionTo(this.standing);
    if (objection !== undefined) {
      throw new InputError(refusalMessage(objection), { code: 'not-current' });
    }
  }

  private unsettled(): string | undefined {
    const { fields = [], dependsOn } = this.options;
    return unsettledIn(dependsOn ? fields.filter(dependsOn) : fields);
  }

  private showStatus(): void {
    const { standing, status } = this;
    const { start, cancel, waysOn } = this.options;
    if (standing.phase === 'running' && (cancel || standing.shown === 'nothing')) {
      status.loading(standing.progress, cancel);
    } else if (standing.phase === 'waiting' && standing.message) {
      status.empty(standing.message, ...this.invitation);
    } else if (standing.phase === 'cancelled') {
      const kept = standing.shown === 'partial' ? ' What was done is kept.' : '';
      status.empty(`Cancelled.${kept}`, button('Start Again', start));
    } else if (standing.phase === 'failed') {
      const error = fromFailure(standing.failure);
      const tryAgain = button('Try Again', start);
      status.error(error, ...(waysOn?.(error, tryAgain) ?? [tryAgain]));
    } else {
      status.clear();
    }
  }

  private showContent(): void {
    const { phase, shown } = this.standing;
    const unsettled = this.unsettled();
    const isInvited = phase === 'waiting' && !isUpdating(this.standing);
    const isHidden = shown === 'nothing' || (isInvited && this.options.hidesWhenWaiting);
    for (const element of this.options.content) {
      element.classList.add('result');
      element.dataset.shown = isHidden ? 'nothing' : unsettled ? 'outdated' : shown;
      element.ariaBusy = String(isUpdating(this.standing));
    }

    if (unsettled) {
      this.dim(unsettled);
    } else if (shown !== 'outdated') {
      this.dim(undefined);
    } else if (!isUpdating(this.standing)) {
      this.dim(phase === 'waiting' ? 'Out of date.' : `Out of date. ${objectionTo(this.standing)}`);
    } else if (!this.badge.parentElement) {
      this.dimming ??= setTimeout(() => this.dim('Updating…'), DIMMING_DELAY);
    } else {
      this.dim('Updating…');
    }
  }

  private dim(reason: string | undefined): void {
    clearTimeout(this.dimming);
    this.dimming = undefined;
    this.reason.textContent = reason ?? '';
    if (reason === undefined) {
      this.badge.remove();
    } else {
      this.options.content[0].prepend(this.badge);
    }
    for (const element of this.options.content) {
      element.classList.toggle('dimmed', reason !== undefined);
    }
  }
}

/** Waits until every result that `element` is part of is current, outermost first, or refuses. */
export async function whenCurrent(element: Element): Promise<void> {
  if (element.parentElement) {
    await whenCurrent(element.parentElement);
  }
  await regions.get(element)?.whenCurrent();
}
