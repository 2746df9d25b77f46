import { formatPercent } from '../model/format';
import type { Progress } from '../model/protocol';
import type { Answer } from './command';

/** A quick command shows no progress at all. */
const QUIET_MS = 300;
const CLEAR_LINE = '\r\x1b[K';

/** Keeps escape sequences in a user's file from acting on the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

function withPlainArrays(_key: string, value: unknown): unknown {
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}

export function printAnswer({ json, text, notices }: Answer, asJson: boolean): void {
  if (asJson) {
    const whole = { ...json, ...(notices && { notices }) };
    process.stdout.write(`${JSON.stringify(whole, withPlainArrays)}\n`);
    return;
  }
  const notes = (notices ?? []).map(({ message }) => `Note: ${message}`).join('\n');
  process.stdout.write(`${printable([text().trimEnd(), notes].filter(Boolean).join('\n\n'))}\n`);
}

export function printError(message: string): void {
  process.stderr.write(`lasso-lens: ${printable(message.trimEnd())}\n`);
}

/** One line of a terminal's stderr, rewritten in place. It is silent when stderr is not one. */
export function progressLine(): { show(progress: Progress): void; clear(): void } {
  const start = Date.now();
  let shown = false;
  return {
    show({ stage, fraction }) {
      if (process.stderr.isTTY && Date.now() - start > QUIET_MS) {
        const line = `${stage}… ${fraction === undefined ? '' : formatPercent(fraction, 0)}`;
        const width = process.stderr.columns || 80;
        process.stderr.write(CLEAR_LINE + printable(line).slice(0, width - 1));
        shown = true;
      }
    },
    clear() {
      if (shown) {
        process.stderr.write(CLEAR_LINE);
      }
    },
  };
}
