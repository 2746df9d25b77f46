/** Says whether the files that the plots name are up to date, and offers to make them so. */
import { listOf } from '../../src/model/core/format';
import {
  outdatedAmong,
  outputSentence,
  outputsSummary,
  type OutputStatus,
} from '../../src/model/experiment/outputs';
import { button } from '../shared/controls';
import { h } from '../shared/dom';

export interface OutputsLine {
  readonly element: HTMLElement;
  show(outputs: OutputStatus[]): void;
}

export function outputsLine(update: () => Promise<string>): OutputsLine {
  const text = h('p', { 'aria-live': 'polite' });
  const action = button('Update', update, {
    primary: true,
    title: 'Run the experiment if need be, and write its "outputs"',
  });
  const element = h('div', { class: 'outputs', hidden: true }, text, action);

  function show(outputs: OutputStatus[]): void {
    const outdated = outdatedAmong(outputs);
    element.hidden = outputs.length === 0;
    element.dataset.state = outdated.length > 0 ? 'outdated' : 'current';
    element.title = outputs.map(outputSentence).join('\n');
    action.hidden = outdated.length === 0;
    const files = (outdated.length > 0 ? outdated : outputs).map(({ path }) => path);
    const detail = outdated.length === 1 ? outputSentence(outdated[0]) : `${listOf(files)}.`;
    text.replaceChildren(`${outputsSummary(outputs)}. `, h('span', { class: 'muted' }, detail));
  }
  return { element, show };
}
