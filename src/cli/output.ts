import { isAbsolute, relative } from 'node:path';
import type { WrittenFile } from '../export/write';
import { formatPercent } from '../model/core/format';
import { type Advice, inTerms } from '../model/core/remedy';
import type { Progress } from '../model/protocol/protocol';
import type { Answer } from './command';
import { flagTerms, withFlags } from './terms';

/** A quick command shows no progress at all. */
const QUIET_MS = 300;
const CLEAR_LINE = '\r\x1b[K';

/** Keeps escape sequences in a user's file from acting on the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** Typed arrays become plain ones, and messages name their remedies as flags. */
function asJsonValue(_key: string, value: unknown): unknown {
  if (typeof value === 'string') {
    return inTerms(value, flagTerms);
  }
  if (value instanceof Object && 'message' in value && 'remedies' in value) {
    return { ...value, message: withFlags(value as Advice), remedies: undefined };
  }
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}

function fileLine({ path, changed }: WrittenFile): string {
  const name = isAbsolute(path) ? relative('.', path) : path;
  return changed ? `Wrote ${name}` : `${name} is up to date`;
}

export function printAnswer(
  { json, text, markdown, written, isInText, ...answer }: Answer,
  asJson: boolean,
): void {
  const notices = [...answer.notices, ...(written?.notices ?? [])];
  if (asJson) {
    process.stdout.write(
      `${JSON.stringify({ ...json, files: written?.files ?? [], notices }, asJsonValue)}\n`,
    );
    return;
  }
  const paragraphs = [
    text().trimEnd(),
    written?.files.map(fileLine).join('\n'),
    notices
      .filter((notice) => !isInText?.(notice))
      .map((notice) => `Note: ${withFlags(notice)}`)
      .join('\n'),
  ];
  const whole = markdown?.(notices) ?? paragraphs.filter(Boolean).join('\n\n');
  process.stdout.write(`${printable(inTerms(whole.trimEnd(), flagTerms))}\n`);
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
