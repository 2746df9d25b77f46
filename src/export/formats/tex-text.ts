/** Labels as LaTeX that needs no package, in which a user's text can only be typeset. */
import type { Label } from '../../model/figure/figure';
import { labelParts, printable } from '../../model/figure/label';
import { parseMath } from '../../model/figure/math';
import { COMMAND_OF } from '../../model/figure/math-symbols';
import { standIn } from './rendering';

const SPELLINGS = new Map([
  ...[...'#%&_{}'].map((character) => [character, `\\${character}`] as const),
  ...Object.entries({
    '\\': '\\textbackslash{}',
    // In LaTeX's default fonts \$ is a bitmap, which journals refuse.
    $: '$\\mathdollar$',
    '^': '\\textasciicircum{}',
    '~': '\\textasciitilde{}',
    '<': '\\textless{}',
    '>': '\\textgreater{}',
    '|': '\\textbar{}',
    '"': '\\texttt{\\char34}',
    '`': '\\`{}',
    ß: '\\ss{}',
    æ: '\\ae{}',
    Æ: '\\AE{}',
    œ: '\\oe{}',
    Œ: '\\OE{}',
    ø: '\\o{}',
    Ø: '\\O{}',
    ł: '\\l{}',
    Ł: '\\L{}',
    ı: '\\i{}',
    '–': '\\textendash{}',
    '—': '\\textemdash{}',
    '‘': '\\textquoteleft{}',
    '’': '\\textquoteright{}',
    '“': '\\textquotedblleft{}',
    '”': '\\textquotedblright{}',
    '…': '\\dots{}',
    '\u00a0': '~',
    '\u2009': '\\,',
    '−': '$-$',
    '‖': '$\\|$',
    '°': '$^\\circ$',
    '⁻': '$^-$',
    ο: '$o$',
  }),
  ...[...'⁰¹²³⁴⁵⁶⁷⁸⁹'].map((character, digit) => [character, `$^${digit}$`] as const),
  ...[...'₀₁₂₃₄₅₆₇₈₉'].map((character, digit) => [character, `$_${digit}$`] as const),
  ...[...'ΑΒΕΖΗΙΚΜΝΟΡΤΧ'].map((character, i) => [character, 'ABEZHIKMNOPTX'[i]] as const),
]);

/** The accents that LaTeX's default encoding has, by their combining characters. */
const ACCENTS = new Map(
  Object.entries({
    '\u0300': '`',
    '\u0301': "'",
    '\u0302': '^',
    '\u0303': '~',
    '\u0304': '=',
    '\u0306': 'u',
    '\u0307': '.',
    '\u0308': '"',
    '\u030a': 'r',
    '\u030b': 'H',
    '\u030c': 'v',
    '\u0323': 'd',
    '\u0327': 'c',
  }),
);

/** Undefined for a character, with its accents, that pdflatex cannot set. */
function spell(cluster: string): string | undefined {
  const known = SPELLINGS.get(cluster) ?? (/^[ -~]$/.test(cluster) ? cluster : undefined);
  if (known !== undefined) {
    return known;
  }
  const command = COMMAND_OF.get(cluster) ?? COMMAND_OF.get(cluster.normalize('NFKC'));
  if (command) {
    return `$${command}$`;
  }
  const [base, ...marks] = cluster.normalize('NFD');
  if (marks.length === 1 && marks[0] === '\u0302' && COMMAND_OF.has(base)) {
    return `$\\hat{${COMMAND_OF.get(base)}}$`;
  }
  return /^[a-zA-Z]$/.test(base) && marks.every((mark) => ACCENTS.has(mark))
    ? marks.reduce((inner, mark) => `\\${ACCENTS.get(mark)}{${inner}}`, base)
    : undefined;
}

const CLUSTER = /\P{M}\p{M}*|\p{M}+/gu;

/** The text as the reader will see it, with stand-ins for what pdflatex cannot set. */
export function texReading(text: string, missing?: Set<string>): string {
  return printable(text).replace(CLUSTER, (cluster) => {
    if (spell(cluster) !== undefined) {
      return cluster;
    }
    missing?.add(cluster);
    return [...cluster].map(standIn).join('');
  });
}

/** Doubled hyphens, quotes and commas are kept apart, or TeX would join each pair into one sign. */
function literal(text: string, missing?: Set<string>): string {
  return texReading(text, missing)
    .replace(CLUSTER, (cluster) => spell(cluster) ?? '')
    .replace(/([-',])(?=\1)/g, '$1{}');
}

export function texLabel(label: Label, missing?: Set<string>): string {
  return labelParts(label)
    .map((part) => {
      if (typeof part === 'string') {
        return literal(part, missing);
      }
      const tex = parseMath(part.math)?.tex;
      return tex === undefined ? literal(part.math, missing) : tex && `$${tex}$`;
    })
    .join('');
}
