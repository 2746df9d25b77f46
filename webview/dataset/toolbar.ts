/** The choices that every tab depends on. */
import { DATA_CONTROLS } from '../../src/model/data/data-options';
import type { DatasetSummary } from '../../src/model/data/dataset';
import { button, checkbox, type Choice, type Control, select } from '../shared/controls';
import { h } from '../shared/dom';
import { fileName } from './pickers';
import type { DatasetState } from './state';

/** A longer list of responses is filled in when the user first goes to it. */
const LISTED_AT_ONCE = 500;

export class Toolbar {
  readonly element: HTMLElement;
  private readonly response = select<string>({
    label: DATA_CONTROLS.response.label,
    options: [],
    value: '',
    onChange: (name) => this.state.choose({ response: name || undefined, responseFile: undefined }),
  });
  private readonly positive = select<string>({
    label: DATA_CONTROLS.positive.label,
    options: [],
    value: '',
    onChange: (positive) => this.state.choose({ positive }),
  });
  private readonly intercept = this.tickedByDefault('intercept');
  private readonly standardize = this.tickedByDefault('standardize');
  private readonly plant: ReturnType<typeof button>;
  private unlisted?: Choice<string>[];

  constructor(
    private readonly state: DatasetState,
    { onCopy, onPlant }: { onCopy(): Promise<void>; onPlant(): Promise<void> },
  ) {
    this.plant = button('Plant Signals in This Design', onPlant, {
      title: 'Simulate responses from these predictors, and see how many signals the Lasso finds',
    });
    const copy = button('Copy as Command', onCopy, {
      title: 'Copy the terminal line that makes the same choices',
    });
    this.response.element.classList.add('inline');
    this.response.element.addEventListener('focusin', () => this.listAll());
    this.response.element.addEventListener('pointerdown', () => this.listAll());
    this.positive.element.classList.add('inline');
    copy.classList.add('last');
    this.element = h(
      'div',
      { class: 'row toolbar' },
      this.response.element,
      this.positive.element,
      this.intercept.element,
      this.standardize.element,
      copy,
      this.plant,
    );
  }

  /** Without a summary, the file could not be read. */
  show(summary?: DatasetSummary): void {
    const { intercept = true, standardize = true, responseFile } = this.state.options();
    this.intercept.value = intercept;
    this.standardize.value = standardize;
    this.plant.disabled = !summary || summary.p === 0;

    const levels = summary?.responseLevels ?? [];
    this.positive.element.hidden = levels.length === 0;
    this.positive.setOptions(levels.toSorted().map((level) => ({ value: level, label: level })));
    this.positive.value = levels[1] ?? '';

    const chosen = responseFile ? '' : (summary?.response ?? '');
    const none = { value: '', label: responseFile ? `From ${fileName(responseFile)}` : 'Choose…' };
    const names = (summary?.responseChoices ?? []).map((name) => ({ value: name, label: name }));
    const choices = chosen === '' ? [none, ...names] : names;
    const defers =
      choices.length > LISTED_AT_ONCE && !this.response.element.matches(':focus-within');
    this.unlisted = defers ? choices : undefined;
    this.response.setOptions(defers ? choices.filter(({ value }) => value === chosen) : choices);
    this.response.value = chosen;
  }

  private tickedByDefault(key: 'intercept' | 'standardize'): Control<boolean> {
    const onChange = (on: boolean): void => this.state.choose({ [key]: on ? undefined : false });
    return checkbox({ label: DATA_CONTROLS[key].label, value: true, onChange });
  }

  private listAll(): void {
    if (this.unlisted) {
      this.response.setOptions(this.unlisted);
      this.unlisted = undefined;
    }
  }
}
