/** The choices that every tab depends on. */
import type { DatasetSummary } from '../../src/model/dataset';
import { button, checkbox, type Choice, select } from '../shared/controls';
import { h } from '../shared/dom';
import { OPTION_NAMES } from './option-names';
import { fileName } from './pickers';
import { type DatasetState, host } from './state';

/** A longer list of responses is filled in when the user first goes to it. */
const LISTED_AT_ONCE = 500;

export class Toolbar {
  readonly element: HTMLElement;
  private readonly response = select<string>({
    label: OPTION_NAMES.response,
    options: [],
    value: '',
    onChange: (name) => this.state.choose({ response: name || undefined, responseFile: undefined }),
  });
  private readonly intercept = checkbox({
    label: OPTION_NAMES.intercept,
    value: true,
    onChange: (on) => this.state.choose({ intercept: on ? undefined : false }),
  });
  private readonly standardize = checkbox({
    label: OPTION_NAMES.standardize,
    value: true,
    onChange: (on) => this.state.choose({ standardize: on ? undefined : false }),
  });
  private readonly plant = button(
    'Plant Signals in This Design',
    () => host.request('datasetPlantSignals', this.state.source()),
    { title: 'Simulate responses from these predictors, and see how many signals the Lasso finds' },
  );
  private unlisted?: Choice<string>[];

  constructor(private readonly state: DatasetState) {
    this.response.element.classList.add('inline');
    this.response.element.addEventListener('focusin', () => this.listAll());
    this.response.element.addEventListener('pointerdown', () => this.listAll());
    this.plant.classList.add('last');
    this.element = h(
      'div',
      { class: 'row toolbar' },
      this.response.element,
      this.intercept.element,
      this.standardize.element,
      this.plant,
    );
  }

  /** Without a summary, the file could not be read. */
  show(summary?: DatasetSummary): void {
    const { intercept = true, standardize = true, responseFile } = this.state.options();
    this.intercept.value = intercept;
    this.standardize.value = standardize;
    this.plant.disabled = !summary || summary.p === 0;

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

  private listAll(): void {
    if (this.unlisted) {
      this.response.setOptions(this.unlisted);
      this.unlisted = undefined;
    }
  }
}
