/** Questions in a row. Escape at any of them cancels the command. */
import * as vscode from 'vscode';
import { CancelledError } from '../../model/core/errors';
import { formatCount } from '../../model/core/format';
import { typedNumber } from '../../model/view/typed-text';

interface Range {
  allows(value: number): boolean;
  wanted: string;
  isCount?: boolean;
}

export function wholeUpTo(most = Infinity): Range {
  return {
    isCount: true,
    allows: (value) => Number.isInteger(value) && value >= 1 && value <= most,
    wanted:
      most < Infinity
        ? `a whole number from 1 to ${formatCount(most)}`
        : 'a whole number, at least 1',
  };
}

export async function askNumber(
  title: string,
  prompt: string,
  value: number,
  range: Range,
): Promise<number> {
  const read = (text: string): number => typedNumber(text, range.isCount);
  const isAllowed = (text: string): boolean =>
    Number.isFinite(read(text)) && range.allows(read(text));
  const answer = await vscode.window.showInputBox({
    title,
    prompt,
    value: String(value),
    ignoreFocusOut: true,
    validateInput: (text) => (isAllowed(text) ? undefined : `Enter ${range.wanted}.`),
  });
  return read(answered(answer));
}

export function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) {
    throw new CancelledError();
  }
  return answer;
}
