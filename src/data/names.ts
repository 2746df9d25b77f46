/** Finds a variable by the name that a user, R or pandas calls it. */
import { distance } from 'fastest-levenshtein';
import { InputError, type Place, problemOf } from '../model/core/errors';
import { listOf, quoted } from '../model/core/format';
import { mention } from '../model/core/remedy';

const AMBIGUOUS = -1;
const MOST_SEARCHES = 16;
const R_RESERVED = /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA)$/;

/** What R's `make.names` makes of a name: `HLA-DRB1` is `HLA.DRB1`, and `1007_s_at` is `X1007_s_at`. */
function mangle(name: string): string {
  const started = /^(\p{L}|\.(?!\d))/u.test(name) ? name : `X${name}`;
  const valid = started.replace(/[^\p{L}\p{N}._]/gu, '.');
  return R_RESERVED.test(valid) ? `${valid}.` : valid;
}

export function isInterceptName(name: string): boolean {
  return /^(\(intercept\)|X\.Intercept\.|intercept_?|const|_cons)$/i.test(name);
}

export class NameIndex {
  private searches = 0;
  private exact?: Map<string, number>;
  private loose?: Map<string, number>;

  /** `aliases` gives further spellings, such as pandas' for an indicator. Maps are built on demand. */
  constructor(
    readonly names: readonly string[],
    private readonly aliases: ReadonlyMap<number, readonly string[]> = new Map(),
  ) {}

  /** The exact name, or else the only one that R or pandas would spell this way. */
  find(name: string): number | undefined {
    const index = this.findExactly(name) ?? this.findLoosely(name);
    return index === AMBIGUOUS ? undefined : index;
  }

  /**
   * A list in which an item that is no name, but several with spaces between, is taken as those. That
   * is how PowerShell passes an unquoted a,b. `others` are further names that the list may have.
   */
  separate(items: readonly string[] = [], others: readonly (string | undefined)[] = []): string[] {
    const known = (name: string): boolean => others.includes(name) || this.find(name) !== undefined;
    return items.flatMap((item) => {
      const words = item.split(' ');
      return !known(item) && words.every(known) ? words : [item];
    });
  }

  /** `context` says where the name was given: an option, or "line 3 of truth.csv". */
  require(name: string, context: string, place?: Place): number {
    const index = this.find(name);
    if (index !== undefined) {
      return index;
    }
    const nearest = this.nearest(name).map(quoted);
    const help =
      nearest.length > 0
        ? `Did you mean ${nearest.join(' or ')}?`
        : `The names are ${listOf(this.names.slice(0, 9).map(quoted), 9)}${this.names.length > 9 ? ', among others' : ''}.`;
    throw new InputError(`There is no variable called ${quoted(name)} (${context}). ${help}`, {
      code: 'unknown-name',
      places: place === undefined ? [] : [place],
    });
  }

  /** A wide table is asked for few names, which a search finds sooner than a map is built. */
  private findExactly(name: string): number | undefined {
    if (this.searches++ < MOST_SEARCHES) {
      const index = this.names.lastIndexOf(name);
      return index < 0 ? undefined : index;
    }
    this.exact ??= new Map(this.names.map((known, index) => [known, index]));
    return this.exact.get(name);
  }

  /** For a column that `item` of a list option names. A view can go on without that item. */
  requireChosen(name: string, option: string, item = name): number {
    try {
      return this.require(name, mention(option));
    } catch (error) {
      const { message, ...details } = problemOf(error as InputError);
      const reason = `The file has no column ${quoted(name)} for ${mention(option)}`;
      throw new InputError(message, { ...details, inapplicable: { option, item, reason } });
    }
  }

  private findLoosely(name: string): number | undefined {
    this.loose ??= this.looseSpellings();
    // A saved CSV has an apostrophe before a name that a spreadsheet would take for a formula.
    const plain = name
      .replace(/^'(?=[-=+@])|`/g, '')
      .trim()
      .normalize();
    // Two names that both need mangling, such as "a-b" and "a+b", are not the same variable.
    return this.loose.get(plain) ?? this.findExactly(mangle(plain));
  }

  private looseSpellings(): Map<string, number> {
    const spellings = new Map<string, number>();
    this.names.forEach((name, index) => {
      for (const spelling of [name.normalize(), ...(this.aliases.get(index) ?? [])]) {
        for (const key of [spelling, mangle(spelling)]) {
          spellings.set(key, (spellings.get(key) ?? index) === index ? index : AMBIGUOUS);
        }
      }
    });
    return spellings;
  }

  /** Up to three names within a few edits, or that start with this one, as a factor's do. */
  private nearest(name: string): string[] {
    const wanted = name.toLowerCase().slice(0, 100);
    const reach = Math.max(1, Math.ceil(wanted.length / 3));
    const scored = this.names.flatMap((known) => {
      const lower = known.toLowerCase().slice(0, 100);
      const extending = wanted.length > 2 && lower.startsWith(wanted);
      const edits = Math.min(distance(wanted, lower), extending ? reach : Infinity);
      return edits <= reach && edits < wanted.length ? [{ known, edits }] : [];
    });
    scored.sort((a, b) => a.edits - b.edits);
    return scored
      .filter(({ edits }) => edits === scored[0].edits)
      .slice(0, 3)
      .map(({ known }) => known);
  }
}
