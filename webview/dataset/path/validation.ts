/** Cross-validation: its choices, its sentence and its plot. */
import type { Rule } from '../../../src/model/figure';
import {
  DEFAULT_FOLD_COUNT,
  DEFAULT_SEED,
  type PathOutline,
  type Validation,
} from '../../../src/model/path';
import { validationHeadline } from '../../../src/model/path-text';
import { FigureView } from '../../chart';
import { button, type Control, numberField } from '../../shared/controls';
import { h } from '../../shared/dom';
import { section } from '../parts';
import { filePicker } from '../pickers';
import type { TabContext } from '../tab';
import { Task } from '../task';
import { host } from './host';

const KEY = 'path.folds';
/** The Lasso on a design of up to this many cells is cross-validated unasked. */
const QUICK_CELLS = 500_000;

interface Remembered {
  cv?: number;
  seed?: number;
  folds?: string;
}

interface Listeners {
  onResult(validation: Validation | undefined, rules: Rule[]): void;
  onCursor(lambda: number): void;
  /** Some methods draw folds of their own. */
  onSeed(): void;
}

export class ValidationPanel {
  readonly element: HTMLElement;
  readonly figure: FigureView;
  private readonly task = new Task();
  private readonly sentence = h('p');
  private readonly content = h('div', { class: 'stack', hidden: true }, this.sentence);
  private readonly count: Control<number>;
  private readonly file = filePicker({
    label: 'Folds file',
    pick: () => this.context.pickFile('The fold of each row'),
    onChange: (folds) => this.choose({ folds }),
  });
  private readonly chosen: Remembered;
  private outline?: PathOutline;
  /** Once the user has asked, every later path in this view is cross-validated too. */
  private asked = false;

  constructor(
    private readonly context: TabContext,
    private readonly listeners: Listeners,
  ) {
    this.chosen = context.remembered<Remembered>(KEY) ?? {};
    this.figure = new FigureView(this.content, {
      height: 280,
      zoom: true,
      onCursor: listeners.onCursor,
    });
    this.count = numberField({
      label: 'Folds',
      value: DEFAULT_FOLD_COUNT,
      integer: true,
      min: 2,
      onChange: (cv) => this.choose({ cv }),
    });
    const seed = numberField({
      label: 'Seed',
      value: this.seed,
      integer: true,
      min: Number.MIN_SAFE_INTEGER,
      max: Number.MAX_SAFE_INTEGER,
      onChange: (value) => {
        context.remember(KEY, Object.assign(this.chosen, { seed: value }));
        listeners.onSeed();
      },
    });
    const controls = h(
      'div',
      { class: 'row inline-fields' },
      this.count.element,
      seed.element,
      this.file.element,
    );
    this.element = section('Cross-validation', controls, this.task.element, this.content);
  }

  get seed(): number {
    return this.chosen.seed ?? DEFAULT_SEED;
  }

  /** The path that it was about is gone. */
  stop(): void {
    this.task.stop();
    this.outline = undefined;
  }

  follow(outline: PathOutline, isLasso: boolean): void {
    this.outline = outline;
    this.showChoices(outline);
    if (outline.shape === 'sizes') {
      this.clear();
      this.task.status.empty(
        'This method gives one model of each size, and has no λ to cross-validate.',
      );
    } else if (
      this.asked ||
      (isLasso && outline.n * outline.p <= QUICK_CELLS && outline.steps.length > 0)
    ) {
      this.start();
    } else {
      this.clear();
      this.task.status.empty(
        'Choose λ by the error on held-out rows. Each fold is standardised on its own training rows.',
        button('Cross-Validate', () => this.choose({})),
      );
    }
  }

  private showChoices({ n, shape }: PathOutline): void {
    this.count.value = this.chosen.cv ?? Math.min(DEFAULT_FOLD_COUNT, n);
    this.count.disabled = shape === 'sizes' || this.chosen.folds !== undefined;
    this.file.show(this.chosen.folds);
  }

  private choose(changes: Remembered): void {
    this.context.remember(KEY, Object.assign(this.chosen, changes));
    this.asked = true;
    if (this.outline) {
      this.follow(this.outline, false);
    }
  }

  private clear(): void {
    this.content.hidden = true;
    this.listeners.onResult(undefined, []);
  }

  private start(): void {
    const request = { cv: this.count.value, seed: this.seed, folds: this.chosen.folds };
    this.content.ariaBusy = 'true';
    this.listeners.onResult(undefined, []);
    void this.task.run({
      stage: 'Cross-validating',
      signal: this.context.signal(),
      onStop: () => this.clear(),
      perform: async (supervision) => {
        const { figure, ...validation } = await host.request('pathValidate', request, supervision);
        this.sentence.textContent = validationHeadline(validation);
        this.figure.show(figure);
        this.content.hidden = false;
        this.content.ariaBusy = 'false';
        this.listeners.onResult(validation, figure.panels[0].rules ?? []);
      },
    });
  }
}
