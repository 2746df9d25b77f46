import type { MethodName } from '../../../src/model/methods';
import type { NamedFit, PathOutline } from '../../../src/model/path';
import { pathExtent, pathHeadline } from '../../../src/model/path-text';
import type { Supervision } from '../../../src/model/protocol';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import { headline, noticeList } from '../../shared/feedback';
import type { PathCursor, Tab, TabContext } from '../tab';
import { Task } from '../task';
import { CursorPanel } from './cursor-panel';
import { EventList } from './events';
import { host } from './host';
import { MethodForm } from './method-form';
import { PathPlot } from './plot';
import { TradeoffPanel } from './tradeoff';
import { ValidationPanel } from './validation';

const CURSOR_KEY = 'path.cursor';
/** Until cross-validation or the user says otherwise, the cursor shows about this many variables. */
const FIRST_SIZE = 5;

/** Where the user put the cursor. It holds only while λ keeps its meaning. */
interface Placement {
  subject: string;
  position: number;
}

export class PathTab implements Tab {
  readonly element: HTMLElement;
  private readonly task = new Task();
  private readonly headline = headline();
  private readonly extent = h('p', { class: 'muted' });
  private readonly notices = noticeList();
  private readonly tradeoff = new TradeoffPanel();
  private readonly events = new EventList((position, name) => {
    this.place(position);
    this.plot.view.highlight(name);
  });
  private readonly cursor = new CursorPanel({
    move: (position) => this.place(position),
    highlight: (name) => this.plot.view.highlight(name),
    save: (position) => void host.request('pathSave', { position }),
  });
  /** With true coefficients the trade-off is the answer, so it goes above the coefficients. */
  private readonly scored = h('div', { class: 'columns' }, this.tradeoff.element);
  private readonly below = h('div', { class: 'columns' });
  private readonly form: MethodForm;
  private readonly plot: PathPlot;
  private readonly validation: ValidationPanel;
  private readonly results: HTMLElement;
  private shown?: { outline: PathOutline; method: MethodName; signal?: AbortSignal };

  constructor(private readonly context: TabContext) {
    const onCursor = (position: number): void => this.drag(position);
    this.form = new MethodForm(context, () => this.refresh());
    this.plot = new PathPlot(context, {
      onCursor,
      onError: (error) => this.task.status.error(error),
    });
    this.validation = new ValidationPanel(context, {
      onCursor,
      onSeed: () =>
        this.shown?.method === 'lasso'
          ? this.validation.follow(this.shown.outline, true)
          : this.refresh(),
      onResult: (validation, rules) => {
        this.cursor.showValidation(validation);
        this.plot.mark(rules);
        if (validation && this.placed() === undefined) {
          this.showAt(validation.fit1se.position);
        }
      },
    });
    this.below.append(this.validation.element);
    this.results = h(
      'div',
      { class: 'stack path-results', hidden: true },
      h('div', {}, this.headline.element, this.extent),
      this.notices.element,
      this.scored,
      h('div', { class: 'path-main' }, this.plot.element, this.cursor.element),
      this.below,
    );
    this.element = h('div', { class: 'stack' }, this.form.element, this.task.element, this.results);
  }

  refresh(): void {
    this.shown = undefined;
    this.context.setCursor(undefined);
    this.validation.stop();
    this.form.refresh();
    if (this.context.summary().problem) {
      this.task.stop();
      this.results.hidden = true;
      return this.task.status.empty('The path appears here once the problem above is settled.');
    }

    this.results.ariaBusy = 'true';
    void this.task.run({
      stage: 'Following the path',
      signal: this.context.signal(),
      perform: (supervision) => this.solve(supervision),
      onStop: () => (this.results.hidden = true),
      remedies: () => [
        this.context.truthFile() &&
          button('Leave Out the True Coefficients', () => this.context.setTruthFile(undefined)),
      ],
    });
  }

  private async solve(supervision: Supervision): Promise<void> {
    const choice = { ...this.form.choice(), seed: this.validation.seed };
    const request = { ...choice, source: this.context.source(), truth: this.context.truthFile() };
    const { outline, tradeoff } = await host.request('pathSolve', request, supervision);
    await this.plot.load(supervision);

    this.shown = { outline, method: choice.method.name, signal: supervision.signal };
    this.tradeoff.setFigure(tradeoff);
    this.cursor.setPath(outline);
    this.showPath(outline);
    this.showAt(this.placed() ?? firstPosition(outline));
    this.validation.follow(outline, choice.method.name === 'lasso');
  }

  private showPath(outline: PathOutline): void {
    this.headline.set(pathHeadline(outline));
    this.extent.textContent = pathExtent(outline);
    this.notices.set(outline.notices);
    this.events.show(outline);
    const row = outline.discoveries ? this.scored : this.below;
    if (!row.contains(this.events.element)) {
      row.append(this.events.element);
    }
    this.scored.hidden = !outline.discoveries;
    this.results.classList.toggle(
      'no-steps',
      outline.steps.every(({ size }) => size === 0),
    );
    this.results.hidden = false;
    this.results.ariaBusy = 'false';
  }

  private subject(): string {
    const { responseFile, standardize } = this.context.source();
    return JSON.stringify([
      this.shown?.method,
      this.context.summary().response,
      responseFile,
      standardize,
    ]);
  }

  private placed(): number | undefined {
    const placement = this.context.remembered<Placement>(CURSOR_KEY);
    return placement?.subject === this.subject() ? placement.position : undefined;
  }

  /** A dragged λ is rounded, so that the one shown is the one used. */
  private drag(position: number): void {
    this.place(Number(position.toPrecision(4)));
  }

  private place(position: number): void {
    if (this.shown) {
      this.context.remember(CURSOR_KEY, { subject: this.subject(), position } satisfies Placement);
      this.showAt(position);
    }
  }

  private showAt(position: number): void {
    this.showFit(position).catch((error) => this.task.status.error(error));
  }

  private async showFit(position: number): Promise<void> {
    const { shown } = this;
    const fit = await host.paced('pathFit', position, { signal: shown?.signal });
    if (shown && shown === this.shown) {
      this.cursor.showFit(fit);
      this.plot.view.setCursor(fit.position);
      this.validation.figure.setCursor(fit.position);
      this.tradeoff.showFit(fit, shown.outline);
      this.context.setCursor(shown.method === 'lasso' ? cursorOf(fit) : undefined);
    }
  }
}

function firstPosition({ steps, end }: PathOutline): number {
  const step = steps.find(({ size }) => size > FIRST_SIZE) ?? steps.at(-1);
  return step ? (step.lambda ?? step.size) : (end.lambda ?? 0);
}

function cursorOf({ position, coefficients }: NamedFit): PathCursor {
  const selected = coefficients.filter(({ penalized }) => penalized);
  return {
    lambda: position,
    support: selected.map(({ name }) => name),
    signs: selected.map(({ value }) => (value > 0 ? '+' : '-')),
  };
}
