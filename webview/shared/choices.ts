/** A page's copy of its choices. The host keeps them: see src/editor/choices. */
import type { Choices, ChoicesProtocol } from '../../src/model/protocol/choices';
import { connect } from './messaging';

export interface ChoiceMemory {
  get<Value>(key: string): Value | undefined;
  /** A JSON value, or undefined to forget the choice. */
  set(key: string, value: unknown): void;
}

const host = connect<ChoicesProtocol>();

/** `onMoved` is called when a file that a choice names has been renamed. */
export async function recallChoices(onMoved?: () => void): Promise<ChoiceMemory> {
  let choices: Choices = await host.request('choicesRecall');
  host.on('choicesChanged', (changed) => {
    const isNew = JSON.stringify(changed) !== JSON.stringify(choices);
    choices = changed;
    if (isNew && Object.keys(changed).length > 0) {
      onMoved?.();
    }
  });

  return {
    get: <Value>(key: string) => choices[key] as Value | undefined,
    set(key, value) {
      choices[key] = value;
      void host.request('choicesRemember', { key, value });
    },
  };
}
