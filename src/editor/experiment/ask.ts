/** Questions in a row. Escape at any of them cancels the command. */
import * as vscode from 'vscode';
import { CancelledError } from '../../model/errors';

interface Range {
  allows(value: number): boolean;
  wanted: string;
}

export function wholeUpTo(most = Infinity): Range {
  return {
    allows: (value) => Number.isInteger(value) && value >= 1 && value <= most,
    wanted: most < Infinity ? `a whole number from 1 to ${most}` : 'a whole number, at least 1',
  };
}

export async function askNumber(
  title: string,
  prompt: string,
  value: number,
  range: Range,
): Promise<number> {
  const isAllowed = (text: string): boolean =>
    text.trim() !== '' && Number.isFinite(Number(text)) && range.allows(Number(text));
  const answer = await vscode.window.showInputBox({
    title,
    prompt,
    value: String(value),
    ignoreFocusOut: true,
    validateInput: (text) => (isAllowed(text) ? undefined : `Enter ${range.wanted}.`),
  });
  return Number(answered(answer));
}

export function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) {
    throw new CancelledError();
  }
  return answer;
}
