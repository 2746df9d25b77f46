/** Predictions for the rows of another file, by the fit at the cursor. */
import type { PathPlace } from '../../../src/model/path/path';
import type { NewRowsAt, PredictionSummary } from '../../../src/model/protocol/dataset';
import { button } from '../../shared/controls';
import { h, section } from '../../shared/dom';
import { noticeList } from '../../shared/feedback';
import type { Result } from '../../shared/result';
import { filePicker } from '../pickers';
import { applyRemedy, otherActions } from '../remedies';
import type { TabContext } from '../tab';
import { host } from './host';

const KEY = 'path.newRows';

const INVITATION =
  'Choose a table with the same predictors to predict its rows. If it has the response too, their error is shown.';

export class PredictionPanel {
  readonly element: HTMLElement;
  /** The part that follows from the fit at the cursor, and is dimmed with it. */
  readonly answer = h('div');
  private readonly result: Result<NewRowsAt, PredictionSummary>;
  private readonly picker = filePicker({
    label: 'New rows',
    pick: () => this.context.pickFile('Rows to predict'),
    onChange: (file) => {
      this.context.remember(KEY, file);
      this.showAt(this.place);
    },
  });
  private place?: PathPlace;

  /** `settle` waits for the fit at the cursor, or refuses. */
  constructor(
    private readonly context: TabContext,
    settle: () => Promise<unknown>,
  ) {
    const sentence = h('p', { 'aria-live': 'polite' });
    const notices = noticeList();
    const save = async (): Promise<string> => {
      await settle();
      return host.request('pathSavePredictions', (await this.result.current()).inputs);
    };
    const actions = h(
      'div',
      { class: 'row' },
      button('Save Predictions…', save, { title: 'As CSV' }),
    );
    const content = h('div', { class: 'stack' }, sentence, notices.element, actions);
    this.result = context.result({
      stage: 'Predicting',
      paced: true,
      content: [content],
      compute: (at, supervision) => host.request('pathPredict', at, supervision),
      show(summary) {
        sentence.textContent = `The fit at the cursor ${summary.sentence}`;
        notices.set(summary.notices);
      },
      remedier: (remedy) => applyRemedy(context, remedy),
      waysOn: (error) => otherActions(context, error),
    });
    const controls = h('div', { class: 'row inline-fields' }, this.picker.element);
    this.answer.append(content);
    this.element = section('Predictions', controls, this.result.status, this.answer);
  }

  get file(): string | undefined {
    return this.context.remembered<string>(KEY);
  }

  /** Undefined while there is no fit at the cursor. */
  showAt(place: PathPlace | undefined): void {
    const { file } = this;
    this.place = place;
    this.picker.show(file);
    if (file !== undefined && place) {
      this.result.ask({ file, ...place });
    } else {
      this.result.withdraw(file === undefined ? INVITATION : '');
    }
  }
}
