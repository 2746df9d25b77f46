/** Buttons that make the choice which a reader's message asks for. */
import type { DataOptions } from '../../src/model/data-options';
import type { DatasetSummary } from '../../src/model/dataset';
import type { InputProblem } from '../../src/model/errors';
import { countOf } from '../../src/model/format';
import { button } from '../shared/controls';
import { type DatasetState, host } from './state';

type Remedy = [label: string, changes: DataOptions];

function choicesFor(code: string | undefined, summary?: DatasetSummary): Remedy[] {
  switch (code) {
    case 'missing-values': {
      const rows = summary ? countOf(summary.incompleteRows, 'Row') : 'Those Rows';
      return [[`Drop ${rows}`, { missing: 'drop-rows' }]];
    }
    case 'no-response': {
      const last = summary?.responseChoices.at(-1);
      return last === undefined ? [] : [[`Use ${last}`, { response: last }]];
    }
    case 'bad-encoding':
      return [['Read as Windows-1252', { encoding: 'windows-1252' }]];
    case 'ambiguous-decimal':
      return [
        ['Decimal Point', { decimal: '.' }],
        ['Decimal Comma', { decimal: ',' }],
      ];
    case 'ambiguous-header':
      return [
        ['First Row Is Names', { header: true }],
        ['First Row Is Data', { header: false }],
      ];
    case 'totals-row':
      return [
        ['Leave Out the Last Row', { skipLast: 1 }],
        ['Keep the Last Row', { skipLast: 0 }],
      ];
    default:
      return [];
  }
}

export function remedies(
  state: DatasetState,
  error: unknown,
  summary?: DatasetSummary,
): HTMLElement[] {
  const { code, places = [] } = error as Partial<InputProblem>;
  const buttons = choicesFor(code, summary).map(([label, changes]) =>
    button(label, () => state.choose(changes)),
  );

  async function pickResponseFile(): Promise<void> {
    const responseFile = await state.pickFile('Response file');
    if (responseFile) {
      state.choose({ responseFile, response: undefined });
    }
  }

  if (code === 'no-response') {
    buttons.push(button('Take It from Another File…', pickResponseFile));
  }
  if (places.some(({ line }) => line)) {
    buttons.push(button('Show in File', () => host.request('datasetShowText', places[0])));
  }
  if (
    buttons.length === 0 &&
    code !== 'unreadable-file' &&
    Object.keys(state.options()).length > 0
  ) {
    buttons.push(button('Reset All Choices', () => state.resetOptions()));
  }
  return buttons;
}
