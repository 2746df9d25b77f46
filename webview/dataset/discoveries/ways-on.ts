/** What the tab offers beside an error's own remedies. */
import { InputError } from '../../../src/model/core/errors';
import {
  type DiscoveryChoices,
  optionsOf,
  withOptions,
} from '../../../src/model/discoveries/choices';
import { button } from '../../shared/controls';
import { otherActions } from '../remedies';
import type { TabContext } from '../tab';

/** Errors that no choice in this tab can mend. */
const OF_THE_COLUMNS = ['constant-response', 'no-candidates', 'too-large'];

interface Situation {
  context: TabContext;
  choices: DiscoveryChoices;
  onChoice(changes: DiscoveryChoices): void;
  tryAgain: HTMLElement;
}

function withFewRows({ choices, onChoice }: Situation): HTMLElement {
  if (optionsOf(choices).perHalf !== undefined) {
    const byDefault = withOptions(choices, 'stability', { perHalf: undefined });
    return button('Take the Default Number', () => onChoice(byDefault));
  }
  return choices.procedure === 'stability'
    ? button('Choose Automatically', () => onChoice({ procedure: undefined }))
    : button('Use Stability Selection', () => onChoice({ procedure: 'stability' }));
}

export function waysOn(error: Error, situation: Situation): HTMLElement[] {
  const { context, choices, onChoice, tryAgain } = situation;
  if (!(error instanceof InputError)) {
    return [tryAgain];
  }
  if (OF_THE_COLUMNS.includes(error.code)) {
    return [button('Show the Columns', () => context.showTab('overview'))];
  }
  if (error.code === 'too-few-rows') {
    return error.remedies?.length ? [] : [withFewRows(situation)];
  }

  const inFile = error.places.some(({ line }) => line) ? otherActions(context, error) : [];
  const hasOwnFolds = choices.folds !== undefined || choices.cv !== undefined;
  const toDefaultFolds = (): void => onChoice({ folds: undefined, cv: undefined });
  return [...inFile, hasOwnFolds ? button('Use the Default Folds', toDefaultFolds) : tryAgain];
}
