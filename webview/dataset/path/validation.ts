/** Cross-validation: its choices, its sentence and its plot. */
import {
  DEFAULT_FOLD_COUNT,
  DEFAULT_SEED,
  type ErrorMeasure,
  type FdrCurve,
  type FoldOptions,
  type MethodDescription,
  type PathOutline,
} from '../../../src/model/path/path';
import type { Remedy } from '../../../src/model/core/remedy';
import type { ShownPath, ShownValidation } from '../../../src/model/protocol/dataset';
import type { Standing } from '../../../src/model/view/standing';
import { FigureView, withSubscripts } from '../../chart';
import { button, type Control, numberField, select } from '../../shared/controls';
import { h, section } from '../../shared/dom';
import { noticeList, type Remedier } from '../../shared/feedback';
import type { Result } from '../../shared/result';
import { filePicker } from '../pickers';
import type { TabContext } from '../tab';
import { FdrEstimate } from './fdr';
import { host } from './host';

const KEY = 'path.folds';
/** The Lasso on a design of up to this many cells is cross-validated unasked. */
const QUICK_CELLS = 500_000;

const MEASURE_NAMES: Record<ErrorMeasure, string> = {
  'squared-error': 'Squared error',
  deviance: 'Deviance',
  misclassification: 'Misclassification',
  auc: 'AUC',
};

interface Remembered {
  cv?: number;
  seed?: number;
  folds?: string;
  measure?: ErrorMeasure;
  /** Once the user has asked, every later path of this file is cross-validated too. */
  asked?: boolean;
}

interface Listeners {
  /** Its result has come, or has ceased to be current. */
  onChange(): void;
  onFdr(fdr: FdrCurve | undefined): void;
  onCursor(lambda: number): void;
  /** Some methods draw folds of their own. */
  onSeed(): void;
  /** The path had to go further to reach λ_min. */
  onLongerPath(path: ShownPath): void;
  remedier: Remedier;
}

export class ValidationPanel {
  readonly element: HTMLElement;
  readonly result: Result<FoldOptions, ShownValidation>;
  private readonly sentence = h('p');
  private readonly notices = noticeList((remedy) => this.remedier(remedy));
  private readonly content = h('div', { class: 'stack' }, this.sentence, this.notices.element);
  private readonly measure = select<ErrorMeasure>({
    label: 'Measure',
    options: [],
    value: 'squared-error',
    onChange: (measure) => this.choose({ measure }),
  });
  private readonly count: Control<number>;
  private readonly file = filePicker({
    label: 'Folds file',
    pick: () => this.context.pickFile('The fold of each row'),
    onChange: (folds) => this.choose({ folds }),
  });
  private readonly figure: FigureView;
  private readonly fdr: FdrEstimate;
  private outline?: PathOutline;
  private method?: MethodDescription;
  private phase?: Standing['phase'];

  /** Its fields go into `controls`, which other results depend on too. */
  constructor(
    private readonly context: TabContext,
    readonly controls: HTMLElement,
    private readonly listeners: Listeners,
  ) {
    this.fdr = new FdrEstimate(context, controls, {
      onCursor: listeners.onCursor,
      onResult: (estimate, validated) => {
        const figure = (validated && estimate ? estimate : this.result.value)?.figure;
        if (figure) {
          this.figure.show(figure);
        }
        listeners.onFdr(estimate?.fdr);
      },
    });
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
        this.remember({ seed: value });
        listeners.onSeed();
        this.update();
      },
    });
    controls.append(
      this.count.element,
      seed.element,
      this.measure.element,
      this.file.element,
      this.fdr.control.element,
    );
    this.result = context.result({
      stage: 'Cross-validating',
      content: [this.content],
      fields: [this.controls],
      compute: (folds, supervision) => host.request('pathValidate', folds, supervision),
      show: (validation) => this.show(validation),
      onStanding: (standing) => this.followStanding(standing),
      remedier: (remedy) => this.remedier(remedy),
    });
    this.element = section(
      'Cross-validation',
      this.controls,
      this.result.status,
      this.content,
      this.fdr.element,
    );
  }

  /** Never a copy, which would miss the renaming of the folds' file. */
  private get chosen(): Remembered {
    return this.context.remembered<Remembered>(KEY) ?? {};
  }

  get seed(): number {
    return this.chosen.seed ?? DEFAULT_SEED;
  }

  /** The choices behind what is shown, if a cross-validation is. */
  shownChoices(): Remembered & { estimateFdr?: true } {
    const { folds } = this.chosen;
    const measure = this.measure.element.hidden ? undefined : this.measure.value;
    const isShown = this.result.standing.phase === 'running' || this.result.value;
    const estimateFdr = this.fdr.control.value || undefined;
    const cv = folds ? undefined : this.count.value;
    return isShown ? { cv, folds, measure, estimateFdr } : { estimateFdr };
  }

  setCursor(lambda: number | undefined): void {
    this.figure.setCursor(lambda);
    this.fdr.figure.setCursor(lambda);
  }

  /** The path that it was about is gone. */
  withdraw(): void {
    this.outline = undefined;
    this.result.withdraw();
  }

  follow(outline: PathOutline, method: MethodDescription | undefined): void {
    this.outline = outline;
    this.method = method;
    this.update();
  }

  private update(): void {
    const { outline } = this;
    if (!outline) {
      return;
    }
    const isLasso = this.method?.name === 'lasso';
    this.showChoices(outline);
    this.fdr.offer(outline, isLasso);

    const isQuick = isLasso && outline.n * outline.p <= QUICK_CELLS && outline.steps.length > 0;
    if (outline.shape === 'sizes') {
      this.result.withdraw(
        'This method gives one model of each size, and has no λ to cross-validate.',
      );
    } else if (outline.end.reason === 'unfinished') {
      this.result.withdraw('Cross-validation needs the whole path.');
    } else if (this.chosen.asked || isQuick) {
      const { count, seed, chosen, measure } = this;
      this.result.ask({ cv: count.value, seed, folds: chosen.folds, measure: measure.value });
      this.followFdr();
    } else {
      this.result.withdraw(
        'Choose λ by the error on held-out rows. Each fold is standardised on its own training rows.',
        button('Cross-Validate', () => this.choose({})),
      );
    }
  }

  /** The estimate needs no cross-validation, but waits for one that is under way, to join it. */
  private followFdr(): void {
    const isWhole = this.outline && this.outline.end.reason !== 'unfinished';
    const { standing, value } = this.result;
    const waits = !isWhole || standing.phase === 'running';
    this.fdr.follow(waits ? undefined : { validated: value !== undefined });
  }

  private showChoices({ n, shape }: PathOutline): void {
    this.count.value = this.chosen.cv ?? Math.min(DEFAULT_FOLD_COUNT, n);
    this.count.disabled = shape === 'sizes' || this.chosen.folds !== undefined;
    this.file.show(this.chosen.folds);

    const measures = this.method?.measures ?? [];
    this.measure.setOptions(measures.map((value) => ({ value, label: MEASURE_NAMES[value] })));
    this.measure.value = measures.find((each) => each === this.chosen.measure) ?? measures[0];
    this.measure.element.hidden = measures.length < 2;
  }

  private remedier(remedy: Remedy): (() => void) | undefined {
    const { option, value } = remedy;
    const isOwn = option === 'cv' || option === 'measure';
    return isOwn ? () => this.choose({ [option]: value }) : this.listeners.remedier(remedy);
  }

  private choose(changes: Remembered): void {
    this.remember({ ...changes, asked: true });
    this.update();
  }

  private remember(changes: Remembered): void {
    this.context.remember(KEY, { ...this.chosen, ...changes });
  }

  private show({ longer, notices, headline, figure }: ShownValidation): void {
    if (longer) {
      this.outline = longer.outline;
      this.listeners.onLongerPath(longer);
    }
    this.notices.set(notices);
    this.sentence.replaceChildren(withSubscripts(headline));
    this.figure.show(figure);
  }

  private followStanding({ phase }: Standing): void {
    // What the user cancelled must not start by itself each time that the file is opened.
    const wasCancelled = this.phase === 'cancelled';
    if (phase === 'cancelled' || (wasCancelled && phase === 'running')) {
      this.remember({ asked: phase === 'running' });
    }
    if (phase !== 'running' || this.phase !== 'running') {
      this.phase = phase;
      this.followFdr();
      this.listeners.onChange();
    }
  }
}
