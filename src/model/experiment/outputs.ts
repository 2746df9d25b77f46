/** How the files that an experiment's plots name stand to what the experiment says now. */
import { countOf } from '../core/format';

/** Each state, in words that follow the file's name. */
export const OUTPUT_STATES = {
  current: 'is up to date',
  missing: 'has not been written',
  behind: 'was made from another version of the experiment or its design',
  unrecorded: 'does not record what it was made from',
  foreign: 'was not written by Lasso Lens, or has been changed since',
};

export interface OutputStatus {
  path: string;
  state: keyof typeof OUTPUT_STATES;
}

export function outdatedAmong(outputs: readonly OutputStatus[]): OutputStatus[] {
  return outputs.filter(({ state }) => state !== 'current');
}

export function outputSentence({ path, state }: OutputStatus): string {
  return `${path} ${OUTPUT_STATES[state]}.`;
}

/** Without a full stop: "1 of 3 outputs is out of date". */
export function outputsSummary(outputs: readonly OutputStatus[]): string {
  const outdated = outdatedAmong(outputs).length;
  const state = outdated > 0 ? 'out of date' : 'up to date';
  if (outputs.length === 1) {
    return `The output is ${state}`;
  }
  const share = outdated % outputs.length === 0 ? 'The' : `${outdated} of`;
  return `${share} ${countOf(outputs.length, 'output')} ${outdated === 1 ? 'is' : 'are'} ${state}`;
}
