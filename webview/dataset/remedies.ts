/** Buttons that make the choice which a reader's message asks for. */
import type { InputProblem } from '../../src/model/core/errors';
import type { Remedy } from '../../src/model/core/remedy';
import { controlOf } from '../../src/model/data/data-options';
import { isBinary } from '../../src/model/data/file-kinds';
import { button } from '../shared/controls';
import { type DatasetState, host } from './state';

/** Whether the view can make a remedy's choice, asking at most for a file. */
function canApply({ option, value }: Remedy): boolean {
  const control = controlOf(option);
  return control !== undefined && (value !== undefined || control.input === 'file');
}

export function applyRemedy(state: DatasetState, remedy: Remedy): (() => void) | undefined {
  return canApply(remedy) ? () => state.apply(remedy) : undefined;
}

/** What else may help with an error, beside its own remedies. `hasTable` is whether the data were read. */
export function otherActions(state: DatasetState, error: unknown, hasTable = false): HTMLElement[] {
  const { code, places = [], remedies = [] } = error as Partial<InputProblem>;
  const [place] = places;
  const source = state.source();
  const isLocated = places.some(({ line }) => line);
  if (isLocated && !isBinary(place.file)) {
    return [button('Show in File', () => host.request('datasetShowText', place))];
  }
  if (isLocated && hasTable && place.file === source.path) {
    return [button('Show in Table', () => host.request('datasetShowCell', { source, place }))];
  }
  const mayBeChoices = code !== 'unreadable-file' && Object.keys(state.options()).length > 0;
  return mayBeChoices && remedies.length === 0
    ? [button('Reset All Choices', () => state.resetOptions())]
    : [];
}
