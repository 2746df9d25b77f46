import { InputError } from '../../../src/model/core/errors';
import type { Remedy } from '../../../src/model/core/remedy';
import {
  DEFAULT_SEED,
  type NamedFit,
  type PathOutline,
  type PathPlace,
} from '../../../src/model/path/path';
import type { ShownPath } from '../../../src/model/protocol/dataset';
import type { Computation } from '../../../src/model/view/live-result';
import { isUpdating, type Standing } from '../../../src/model/view/standing';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import { headline, noticeList } from '../../shared/feedback';
import type { Result } from '../../shared/result';
import { fileName } from '../pickers';
import { applyRemedy } from '../remedies';
import type { Tab, TabCommand, TabContext } from '../tab';
import {
  type CursorChoice,
  type CursorPlace,
  firstPosition,
  placeCursor,
  withinPath,
} from './cursor';
import { CursorPanel } from './cursor-panel';
import { EventList } from './events';
import { computePath, host } from './host';
import { type ChosenMethod, MethodForm } from './method-form';
import { PathPlot } from './plot';
import { PredictionPanel } from './predictions';
import { TradeoffPanel } from './tradeoff';
import { ValidationPanel } from './validation';

const CURSOR_KEY = 'path.cursor';

const WHOLE_BY_COMMAND = 'It follows the whole path, of which only the start is shown here.';

interface PathInputs {
  method: ChosenMethod;
  /** Some methods draw folds of their own. */
  seed?: number;
  truth?: string;
}

/** The path, then what follows from it: its plot, cross-validation, and the fit at the cursor. */
export class PathTab implements Tab {
  readonly element: HTMLElement;
  private readonly headline = headline();
  private readonly extent = h('p', { class: 'muted' });
  private readonly notices = noticeList((remedy) => this.remedier(remedy));
  private readonly tradeoff = new TradeoffPanel();
  private readonly events = new EventList((position, name) => {
    this.place(position);
    this.plot.view.highlight(name);
  });
  private readonly cursor = new CursorPanel({
    move: (position) => this.place(position),
    follow: (rule) => this.choose({ rule }),
    highlight: (name) => this.plot.view.highlight(name),
    saveFit: async () => host.request('pathSave', await this.currentPlace()),
    savePath: () => this.savePath(),
  });
  /** With true coefficients the trade-off is the answer, so it goes above the coefficients. */
  private readonly scored = h('div', { class: 'columns' }, this.tradeoff.element);
  private readonly below = h('div', { class: 'columns' });
  private readonly results = h('div', { class: 'stack path-results' });
  private readonly form: MethodForm;
  private readonly plot: PathPlot;
  private readonly validation: ValidationPanel;
  private readonly predictions: PredictionPanel;
  private readonly path: Result<PathInputs, ShownPath>;
  private readonly fit: Result<PathPlace, NamedFit>;
  /** Of the current path, which may be unfinished, or which cross-validation may have made longer. */
  private outline?: PathOutline;
  /** What the parts of the tab were last told of the path. */
  private followed?: { outline: PathOutline; isGrowing: boolean };

  constructor(private readonly context: TabContext) {
    const onCursor = (position: number): void => this.drag(position);
    this.form = new MethodForm(context, () => this.refresh());
    const foldFields = h('div', { class: 'row inline-fields' });
    this.plot = new PathPlot(context, onCursor, foldFields);
    this.predictions = new PredictionPanel(context, () => this.currentPlace());
    this.validation = new ValidationPanel(context, foldFields, {
      onCursor,
      remedier: (remedy) => this.remedier(remedy),
      onLongerPath: (path) => this.showPath(path),
      onSeed: () => this.refresh(),
      onFdr: (fdr) => this.cursor.showFdr(fdr),
      onChange: () => this.followValidation(),
    });
    this.fit = context.result({
      stage: 'Finding the fit',
      paced: true,
      content: [this.cursor.fit, this.tradeoff.element, this.predictions.answer],
      fields: [this.cursor.controls, foldFields],
      dependsOn: (form) => form === this.cursor.controls || this.cursorPlace()?.rule !== undefined,
      compute: (place, supervision) => host.request('pathFit', place, supervision),
      show: (fit) => this.showFit(fit),
    });
    this.path = context.result({
      stage: 'Following the path',
      restartsAfresh: true,
      content: [this.results],
      fields: [this.form.element],
      compute: (inputs, computation) => this.solve(inputs, computation),
      show: (path) => this.showPath(path),
      onStanding: (standing) => this.followPath(standing),
      remedier: (remedy) => this.remedier(remedy),
      waysOn: (error, tryAgain) => [...this.waysOn(error), tryAgain],
    });

    this.cursor.fit.before(this.fit.status);
    this.below.append(this.predictions.element);
    this.results.append(
      h('div', {}, this.headline.element, this.extent),
      this.notices.element,
      this.scored,
      h('div', { class: 'path-main' }, this.plot.element, this.cursor.element),
      h('div', { class: 'columns' }, this.validation.element),
      this.below,
    );
    this.element = h('div', { class: 'stack' }, this.form.element, this.path.status, this.results);
  }

  refresh(): void {
    this.form.refresh();
    if (this.context.summary().problem) {
      return this.path.withdraw('The path appears here once the problem above is settled.');
    }
    const method = this.form.chosenMethod();
    const seed = method.name === 'lasso' ? undefined : this.validation.seed;
    this.path.ask({ method, seed, truth: this.context.truthFile() });
  }

  async command(): Promise<TabCommand> {
    // The folds and the cursor are known once the path is. Without one, the rest is still of use.
    await Promise.allSettled([this.path.current()]);
    const { method, minRatio } = await this.form.resolve(this.form.chosenMethod());
    const { name, ...settings } = method;
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    const suffix = given.map(([key, value]) => `${key}=${value}`).join();
    const { seed } = this.validation;
    const { position, rule } = this.cursorPlace() ?? {};
    // Predictions need a fit, even if the user has not moved the cursor.
    const isPlaced =
      !rule && (this.context.remembered(CURSOR_KEY) ?? this.predictions.file) !== undefined;
    const options = {
      method: suffix ? `${name}:${suffix}` : name === 'lasso' ? undefined : name,
      minRatio,
      truth: this.context.truthFile(),
      ...this.validation.shownChoices(),
      predict: this.predictions.file,
      seed: seed === DEFAULT_SEED ? undefined : seed,
      lambda: isPlaced && this.outline?.shape !== 'sizes' ? position : undefined,
    };
    return { name: 'path', options, caveat: this.isUnfinished ? WHOLE_BY_COMMAND : undefined };
  }

  private get isUnfinished(): boolean {
    return this.outline?.end.reason === 'unfinished';
  }

  private async solve(inputs: PathInputs, computation: Computation<ShownPath>): Promise<ShownPath> {
    const choice = await this.form.resolve(inputs.method);
    const request = { ...inputs, ...choice, source: this.context.source() };
    return computePath(request, computation);
  }

  private remedier(remedy: Remedy): (() => void) | undefined {
    if (remedy.option === 'method') {
      return () => this.form.choose(String(remedy.value));
    }
    return remedy.option === 'minRatio'
      ? () => this.form.removeFloor()
      : applyRemedy(this.context, remedy);
  }

  private waysOn({ message }: Error): HTMLElement[] {
    const truth = this.context.truthFile();
    if (truth && message.includes(fileName(truth))) {
      return [
        button('Leave Out the True Coefficients', () => this.context.setTruthFile(undefined)),
      ];
    }
    const isLasso = this.form.chosenMethod().name === 'lasso';
    return isLasso ? [] : [button('Go Back to the Lasso', () => this.form.choose('lasso'))];
  }

  private showPath({ outline, tradeoff }: ShownPath): void {
    this.outline = outline;
    this.tradeoff.setFigure(tradeoff);
    this.cursor.setPath(outline);
    this.headline.set(outline.headline);
    this.extent.textContent = outline.extent;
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
  }

  private followPath(standing: Standing): void {
    const { outline, followed } = this;
    const isGrowing = standing.phase === 'running';
    if (!outline || standing.shown === 'outdated' || standing.shown === 'nothing') {
      this.dropPath();
    } else if (outline !== followed?.outline || isGrowing !== followed.isGrowing) {
      this.followed = { outline, isGrowing };
      this.plot.follow(outline, isGrowing);
      this.validation.follow(outline, this.form.method());
      if (this.fit.value) {
        this.shareFit(this.fit.value);
      }
    }
    if (standing.phase !== 'done') {
      const missing = `The Path tab has ${this.outline ? 'only the start of a' : 'no'} path.`;
      this.context.setCursor(isUpdating(standing) ? undefined : { missing });
    }
  }

  private dropPath(): void {
    this.outline = this.followed = undefined;
    this.validation.withdraw();
    this.plot.withdraw();
    this.withdrawFit();
  }

  private followValidation(): void {
    if (this.outline) {
      const { result } = this.validation;
      this.cursor.offerRules(result.value !== undefined || result.standing.phase === 'running');
      this.moveCursor();
    }
  }

  private subject(): string {
    const { responseFile, standardize } = this.context.source();
    return JSON.stringify([
      this.form.chosenMethod().name,
      this.context.summary().response,
      responseFile,
      standardize,
    ]);
  }

  private cursorPlace(): CursorPlace | undefined {
    const { outline } = this;
    const { standing, value } = this.validation.result;
    const validation = standing.phase === 'running' ? 'running' : value;
    const choice = this.context.remembered<CursorChoice>(CURSOR_KEY);
    return outline && placeCursor(choice, { subject: this.subject(), outline, validation });
  }

  /** A dragged λ is rounded, so that the one shown is the one used. */
  private drag(position: number): void {
    if (this.outline) {
      this.place(withinPath(Number(position.toPrecision(4)), this.outline));
    }
  }

  private place(position: number): void {
    this.choose({ subject: this.subject(), position });
  }

  private choose(choice: CursorChoice): void {
    this.context.remember(CURSOR_KEY, choice);
    this.moveCursor();
    // The same place again needs no new fit, but the field must go back to the λ that was solved.
    if (this.fit.value) {
      this.cursor.showFit(this.fit.value);
    }
  }

  private moveCursor(): void {
    const place = this.cursorPlace();
    if (!place || !this.outline) {
      return;
    }
    this.cursor.showPlace(place);
    this.plot.ask(this.validation.result.value !== undefined, place.gamma);
    const isUnchosen = this.context.remembered(CURSOR_KEY) === undefined;
    if (place.position !== undefined) {
      this.fit.ask({ position: place.position, gamma: place.gamma });
    } else if (isUnchosen && this.fit.standing.shown === 'nothing') {
      // A first look at a file need not wait for cross-validation.
      this.fit.ask({ position: firstPosition(this.outline) });
    } else {
      this.withdrawFit();
      this.fit.postpone();
      this.context.setCursor(undefined);
    }
  }

  private withdrawFit(): void {
    this.fit.withdraw();
    this.predictions.showAt(undefined);
    this.plot.view.setCursor(undefined);
    this.validation.setCursor(undefined);
  }

  /** At a rule, cross-validation's own fields must be settled too. */
  private async currentPlace(): Promise<PathPlace> {
    await this.path.current();
    if (this.cursorPlace()?.rule) {
      await this.validation.result.current();
    }
    const { position, gamma } = (await this.fit.current()).value;
    return { position, gamma };
  }

  private async savePath(): Promise<string> {
    await this.path.current();
    if (this.isUnfinished) {
      throw new InputError(
        'Nothing was saved: this is only the start of the path, which a CSV file cannot say. Start again first.',
        { code: 'not-current' },
      );
    }
    return host.request('pathSave', { gamma: this.cursorPlace()?.gamma });
  }

  private showFit(fit: NamedFit): void {
    this.cursor.showFit(fit);
    this.plot.view.setCursor(fit.position);
    this.validation.setCursor(fit.position);
    this.predictions.showAt({ position: fit.position, gamma: fit.gamma });
    this.shareFit(fit);
  }

  /** With what also depends on how far the path has come. The Checks tab waits for all of it. */
  private shareFit(fit: NamedFit): void {
    if (this.outline) {
      this.tradeoff.showFit(fit, this.outline);
    }
    if (this.isUnfinished) {
      return;
    }
    const { name, label } = this.form.method() ?? {};
    const missing = `The Path tab’s method is ${label}, and this check needs a fit of the Lasso.`;
    this.context.setCursor(name === 'lasso' ? { lambda: fit.position } : { missing });
  }
}
