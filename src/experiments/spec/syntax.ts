/** JSON with comments as a tree, or what is wrong with its syntax. */
import {
  createScanner,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { FILE_KEYS } from '../../model/data/data-options';

export interface Fault {
  message: string;
  offset: number;
  length: number;
  /** An editor's own JSON support, given our schema, does not see it. */
  beyondSchema?: boolean;
}

export const MOST_CHARACTERS = 1_000_000;
const MOST_DEPTH = 32;

const SINGLE_BACKSLASH =
  'A backslash in text must be doubled, as in "$\\\\beta$". In paths, use / instead.';

const SYNTAX_MESSAGES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'This is not JSON. Put keys and text in double quotes, and write 0.5 for .5.',
  PropertyNameExpected: 'A key in double quotes is expected here.',
  ValueExpected: 'A value is expected here.',
  ColonExpected: 'A colon is missing before this.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The experiment has already ended. Check the brackets before this.',
  InvalidEscapeCharacter: SINGLE_BACKSLASH,
  UnexpectedEndOfString: 'This text lacks its closing quote.',
};

/** The parser recurses, so the depth is checked first. */
function tooDeepAt(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const closers: string[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === '{' || first === '[') {
      closers.push(first === '{' ? '}' : ']');
    } else if (first === closers.at(-1)) {
      closers.pop();
    }
    if (closers.length > MOST_DEPTH) {
      return scanner.getTokenOffset();
    }
  }
  return undefined;
}

/** Keys that would otherwise be lost without a word. */
function lostKeys(node: Node): Fault[] {
  const children = node.children ?? [];
  const keys = node.type === 'object' ? children.flatMap((pair) => pair.children?.[0] ?? []) : [];
  const seen = new Set<string>();
  const faults: Fault[] = [];
  for (const { value, offset, length } of keys) {
    if (seen.has(value)) {
      faults.push({ message: `"${value}" is given twice. Remove one.`, offset, length });
    } else if (value === '__proto__') {
      faults.push({ message: `Unknown key "${value}". Remove it.`, offset, length });
    }
    seen.add(value);
  }
  return faults.concat(children.flatMap(lostKeys));
}

/** JSON reads the start of \beta, \frac, \nu, \rho and \times as a control character. */
function lostBackslashes(node: Node, key?: string): Fault[] {
  const { type, value, offset, length, children = [] } = node;
  if (type === 'property') {
    return lostBackslashes(children[1], children[0].value);
  }
  if (type !== 'string') {
    return children.flatMap((child) => lostBackslashes(child, key));
  }
  const mathematics = (value as string)
    .split('$')
    .filter((_, at, all) => at % 2 === 1 && at < all.length - 1);
  const isLost = [...FILE_KEYS, 'outputs'].includes(key ?? '')
    ? /\p{Cc}/u.test(value)
    : /[\b\f]/.test(value) || mathematics.some((formula) => /[\n\r\t][a-z]/i.test(formula));
  return isLost ? [{ message: SINGLE_BACKSLASH, offset, length, beyondSchema: true }] : [];
}

/** Gives a root only when there are no faults. */
export function readSyntax(text: string): { root?: Node; faults: Fault[] } {
  const fail = (message: string, offset = 0, length = 1): { faults: Fault[] } => ({
    faults: [{ message, offset, length }],
  });
  if (text.length > MOST_CHARACTERS) {
    return fail('An experiment file holds settings, not data, and may have at most 1 MB.');
  }
  const deep = tooDeepAt(text);
  if (deep !== undefined) {
    return fail('The brackets are nested too deeply here. Check that each is closed.', deep);
  }

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) {
    const { error, offset, length } = errors[0];
    const message = SYNTAX_MESSAGES[printParseErrorCode(error)] ?? 'This is not valid JSON.';
    return fail(message, offset, length);
  }
  if (!root) {
    return fail('The file is empty. An experiment needs a "design" and a "signal", or "theory".');
  }
  const faults = [...lostKeys(root), ...lostBackslashes(root)];
  return faults.length > 0 ? { faults } : { root, faults };
}
