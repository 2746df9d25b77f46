import { ACCENTS, ALIASES, COMMAND_OF, SYMBOLS, WORDS } from './math-symbols';

/** A stretch of text in one face and at one height. */
export interface Run {
  text: string;
  italic: boolean;
  script?: 'sub' | 'super';
}

export interface Formula {
  runs: Run[];
  /** Rebuilt from what was understood, so that it compiles and does nothing but typeset. */
  tex: string;
}

interface Style {
  face: 'math' | 'upright' | 'text';
  script?: Run['script'];
}

const TOKEN = /\\[a-zA-Z]+|\\.|./gsu;
const PLAIN = /^[a-zA-Z0-9=<>+\-*/()[\].,;:!?|']$/;
const ITALIC = /^[a-zA-Zα-ωϑϕ]$/;
const RELATION = /^[=<>≤≥≠≈∼∈→]$/;
const OPERATOR = /^[+−×·±]$/;
const OPERAND_END = /[\p{L}\p{N}\p{M})\]|‖%]$/u;
const FACES = new Map<string, Style['face']>([
  ['\\mathrm', 'upright'],
  ['\\mathbf', 'upright'],
  ['\\textrm', 'text'],
]);
const LONGEST_SOURCE = 400;

class Unsupported extends Error {}

/** Reads a formula in our subset of TeX. Anything outside it gives undefined. */
export function parseMath(source: string): Formula | undefined {
  if (source.length > LONGEST_SOURCE) {
    return undefined;
  }
  const parser = new Parser(source);
  try {
    return { tex: parser.sequence({ face: 'math' }, undefined), runs: parser.runs };
  } catch (error) {
    if (error instanceof Unsupported) {
      return undefined;
    }
    throw error;
  }
}

/** Recursive descent. Each method adds to `runs`, and returns the TeX of what it read. */
class Parser {
  readonly runs: Run[] = [];
  private readonly tokens: string[];
  private position = 0;

  constructor(source: string) {
    this.tokens = (source.match(TOKEN) ?? []).map((token) => ALIASES.get(token) ?? token);
  }

  sequence(style: Style, closer: '}' | undefined): string {
    let tex = '';
    let scripts = '';
    for (let token = this.next(style); token !== closer; token = this.next(style)) {
      if (token === '_' || token === '^') {
        if (scripts.includes(token) || style.face === 'text') {
          throw new Unsupported();
        }
        scripts += token;
        tex += token + this.argument({ ...style, script: token === '_' ? 'sub' : 'super' });
      } else {
        scripts = '';
        const atom = this.atom(token, style);
        tex += /\\[a-zA-Z]+$/.test(tex) && /^[a-zA-Z]/.test(atom) ? ` ${atom}` : atom;
      }
    }
    return tex;
  }

  private next({ face }: Style): string | undefined {
    while (face !== 'text' && this.tokens[this.position] === ' ') {
      this.position++;
    }
    return this.tokens[this.position++];
  }

  private argument(style: Style): string {
    const token = this.next({ face: 'math' });
    const tex = this.atom(token, style);
    return token === '{' ? tex : `{${tex}}`;
  }

  private atom(token: string | undefined, style: Style): string {
    if (token === undefined) {
      throw new Unsupported();
    }
    if (token === '{') {
      return `{${this.sequence(style, '}')}}`;
    }
    if (style.face === 'text') {
      if (!/^([a-zA-Z0-9 .,;:!?()/=+'-]|\\[%_#&$ ])$/.test(token)) {
        throw new Unsupported();
      }
      this.add(token.slice(-1), style);
      return token;
    }
    return this.command(token, style) ?? this.symbol(token, style);
  }

  private command(token: string, style: Style): string | undefined {
    const face = FACES.get(token);
    if (face) {
      return token + this.argument({ ...style, face });
    }
    const accent = ACCENTS.get(token);
    if (accent) {
      const tex = token + this.argument(style);
      this.add(accent, style, this.runs.at(-1)?.italic);
      return tex;
    }
    if (token === '\\sqrt') {
      const single = this.tokens[this.position] !== '{' || this.tokens[this.position + 2] === '}';
      this.add(single ? '√' : '√(', style);
      const tex = token + this.argument(style);
      this.add(single ? '' : ')', style);
      return tex;
    }
    const word = WORDS.get(token);
    if (word === undefined) {
      return undefined;
    }
    const isFunction = /^[a-z]+$/.test(word) && !style.script;
    const following = this.tokens.slice(this.position).find((next) => next !== ' ') ?? '(';
    const before = isFunction && this.followsOperand() ? '\u2009' : '';
    const after = isFunction && !'(_^}'.includes(following) ? '\u2009' : '';
    this.add(before + word + after, style);
    return token;
  }

  private symbol(token: string, style: Style): string {
    const tex = PLAIN.test(token) || SYMBOLS.has(token) ? token : COMMAND_OF.get(token);
    if (tex === undefined) {
      throw new Unsupported();
    }
    const symbol = SYMBOLS.get(token) ?? token.replace('-', '−').replace("'", '′');
    if (style.script === 'super' && /[⋆∗*′]/.test(symbol)) {
      // The text fonts' asterisk and prime are small and raised already.
      this.add(symbol === '′' ? '′' : '*', { face: 'upright' });
    } else {
      this.add(this.spaced(symbol, style), style, style.face === 'math' && ITALIC.test(symbol));
    }
    return token === "'" ? '{}^{\\prime}{}' : tex;
  }

  private spaced(symbol: string, { script }: Style): string {
    if (script) {
      return symbol;
    }
    if (RELATION.test(symbol)) {
      return this.runs.length > 0 ? `\u00a0${symbol}\u00a0` : `${symbol}\u00a0`;
    }
    if (OPERATOR.test(symbol) && this.followsOperand()) {
      return `\u2009${symbol}\u2009`;
    }
    if (symbol === '/') {
      return '\u200a/\u200a';
    }
    // A comma in braces groups digits, and takes no space.
    return symbol === ',' && this.tokens[this.position] !== '}' ? ',\u00a0' : symbol;
  }

  private followsOperand(): boolean {
    return OPERAND_END.test(this.runs.at(-1)?.text ?? '');
  }

  private add(text: string, { script }: Style, italic = false): void {
    const last = this.runs.at(-1);
    if (last && last.italic === italic && last.script === script) {
      last.text += text;
    } else if (text) {
      this.runs.push({ text, italic, script });
    }
  }
}
