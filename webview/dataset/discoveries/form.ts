/** The level, the procedure and its options. */
import { DEFAULT_REPLICATES } from '../../../src/model/discoveries/calibration';
import type { DiscoveryChoices } from '../../../src/model/discoveries/choices';
import {
  DEFAULT_FDR,
  drawCount,
  PROCEDURE_NAMES,
  type ProcedureName,
  type ProcedureOptions,
  PROCEDURES,
} from '../../../src/model/discoveries/procedures';
import { DEFAULT_FOLD_COUNT, DEFAULT_SEED } from '../../../src/model/path/path';
import { checkbox, type Control, numberField, select, slider } from '../../shared/controls';
import { h } from '../../shared/dom';
import { fileName, filePicker } from '../pickers';
import { LEAST_REPLICATES } from './host';

interface Listeners {
  onChoice(changes: DiscoveryChoices): void;
  /** Of the procedure in use. */
  onOption(changes: ProcedureOptions): void;
  pickFolds(): Promise<string | undefined>;
}

/** A whole number that is left empty for its default. */
function countField(
  label: string,
  limits: { min: number; max?: number; placeholder?: string },
  onChange: (value: number | undefined) => void,
): Control<number | undefined> {
  return numberField({
    label,
    ...limits,
    value: undefined,
    optional: true,
    integer: true,
    onChange,
  });
}

export class DiscoveryForm {
  readonly element: HTMLElement;

  private readonly fdr = slider({
    label: 'False discovery rate',
    value: DEFAULT_FDR,
    min: 0.01,
    max: 0.5,
    step: 0.01,
    validate: (fdr) => (fdr > 0 && fdr < 1 ? undefined : 'Enter a rate between 0 and 1, as 0.1.'),
    onChange: (fdr) => this.listeners.onChoice({ fdr }),
  });
  private readonly procedure = select<ProcedureName | 'auto'>({
    label: 'Procedure',
    options: [
      { value: 'auto', label: 'Automatic' },
      ...PROCEDURE_NAMES.map((value) => ({ value, label: PROCEDURES[value].label })),
    ],
    value: 'auto',
    onChange: (name) => this.listeners.onChoice({ procedure: name === 'auto' ? undefined : name }),
  });
  private readonly seed = numberField({
    label: 'Seed',
    value: DEFAULT_SEED,
    integer: true,
    min: Number.MIN_SAFE_INTEGER,
    max: Number.MAX_SAFE_INTEGER,
    onChange: (seed) => this.listeners.onChoice({ seed }),
  });

  private readonly options = {
    derandomize: checkbox({
      label: 'Derandomise',
      value: false,
      onChange: (on) => this.listeners.onOption({ derandomize: on || undefined }),
    }),
    statistic: select<'coefficient' | 'entry'>({
      label: 'Rank by',
      options: [
        { value: 'coefficient', label: 'Coefficient' },
        { value: 'entry', label: 'Order of entry' },
      ],
      value: 'coefficient',
      onChange: (by) => this.listeners.onOption({ statistic: by === 'entry' ? by : undefined }),
    }),
    draws: countField('Draws', { min: 1, max: 1000 }, (draws) =>
      this.listeners.onOption({ draws }),
    ),
    perHalf: countField('Variables per half', { min: 1, placeholder: 'automatic' }, (perHalf) =>
      this.listeners.onOption({ perHalf }),
    ),
    cutoff: numberField({
      label: 'Cutoff',
      value: undefined,
      optional: true,
      placeholder: 'by the rate',
      validate: (share) =>
        share > 0.5 && share <= 1 ? undefined : 'Enter a share above 0.5, and at most 1.',
      onChange: (cutoff) => this.listeners.onOption({ cutoff }),
    }),
  } satisfies Record<keyof ProcedureOptions, unknown>;

  private readonly cv = countField(
    'Lasso folds',
    { min: 2, placeholder: String(DEFAULT_FOLD_COUNT) },
    (cv) => this.listeners.onChoice({ cv }),
  );
  private readonly folds = filePicker({
    label: 'Folds file',
    pick: () => this.listeners.pickFolds(),
    onChange: (folds) => this.listeners.onChoice({ folds }),
  });
  private readonly replicates = countField(
    'Calibration replicates',
    { min: LEAST_REPLICATES, max: 10_000, placeholder: String(DEFAULT_REPLICATES) },
    (replicates) => this.listeners.onChoice({ replicates }),
  );
  private readonly description = h('span', { class: 'muted' });

  /** `action` ends the first row. */
  constructor(
    private readonly listeners: Listeners,
    action: HTMLElement,
  ) {
    const { derandomize, statistic, draws, perHalf, cutoff } = this.options;
    const first = [this.fdr, this.procedure, this.seed, derandomize];
    const more = [statistic, draws, perHalf, cutoff, this.cv, this.folds, this.replicates];
    derandomize.element.title =
      'Averages over all the draws, so that the list hardly depends on the seed. It needs more signals.';
    this.element = h(
      'div',
      { class: 'discovery-form stack', role: 'group', 'aria-label': 'How to select' },
      h('div', { class: 'row' }, ...first.map(({ element }) => element), action),
      h(
        'details',
        {},
        h('summary', {}, 'More options', this.description),
        h('div', { class: 'row' }, ...more.map(({ element }) => element)),
      ),
    );
  }

  /** `inUse` is the procedure that was chosen, by the user or automatically. */
  show(choices: DiscoveryChoices, inUse: ProcedureName): void {
    const own = choices.options?.[inUse] ?? {};
    this.fdr.value = choices.fdr ?? DEFAULT_FDR;
    this.fdr.disabled = own.cutoff !== undefined;
    this.procedure.value = choices.procedure ?? 'auto';
    this.seed.value = choices.seed ?? DEFAULT_SEED;
    this.cv.value = choices.cv;
    this.cv.disabled = choices.folds !== undefined;
    this.folds.show(choices.folds);
    this.replicates.value = choices.replicates;
    this.showOptions(own, inUse);
    this.description.textContent = describe(choices, own);
  }

  private showOptions(own: ProcedureOptions, inUse: ProcedureName): void {
    const { derandomize, statistic, draws, perHalf, cutoff } = this.options;
    derandomize.value = own.derandomize ?? false;
    statistic.value = own.statistic ?? 'coefficient';
    draws.value = own.draws;
    perHalf.value = own.perHalf;
    cutoff.value = own.cutoff;

    const byDefault = drawCount({ name: inUse, derandomize: own.derandomize });
    draws.element.querySelector('input')?.setAttribute('placeholder', String(byDefault));
    for (const [key, { element }] of Object.entries(this.options)) {
      element.hidden = !PROCEDURES[inUse].options.includes(key as keyof ProcedureOptions);
    }
  }
}

/** What is chosen among the folded options, so that none of them acts unseen. */
function describe({ cv, folds, replicates }: DiscoveryChoices, own: ProcedureOptions): string {
  const parts = [
    own.statistic === 'entry' && 'ranked by order of entry',
    own.draws && `draws: ${own.draws}`,
    own.perHalf && `variables per half: ${own.perHalf}`,
    own.cutoff && `cutoff: ${own.cutoff}, in place of the rate`,
    folds ? `folds from ${fileName(folds)}` : cv && `Lasso folds: ${cv}`,
    replicates && `calibration replicates: ${replicates}`,
  ];
  return parts.filter(Boolean).join('; ');
}
