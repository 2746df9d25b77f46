import type { Axis, Label } from './figure';
import { parseMath, type Run } from './math';

export type LabelPart = string | { math: string };

export function labelParts(label: Label): LabelPart[] {
  return typeof label === 'string' ? [label] : label;
}

/** Line breaks and other control characters, which no format can show, become spaces. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]+/gu, ' ');
}

/** A formula outside our subset of TeX reads as its source. */
export function labelRuns(label: Label): Run[] {
  const literal = (text: string): Run[] => [{ text: printable(text), italic: false }];
  return labelParts(label).flatMap((part) =>
    typeof part === 'string' ? literal(part) : (parseMath(part.math)?.runs ?? literal(part.math)),
  );
}

const SCRIPTABLE = '0123456789−+';
const SCRIPTS = { sub: '₀₁₂₃₄₅₆₇₈₉₋₊', super: '⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺' };

function plainRun({ text, script }: Run): string {
  if (!script) {
    return text;
  }
  const places = [...text].map((character) => SCRIPTABLE.indexOf(character));
  return places.includes(-1)
    ? (script === 'sub' ? '_' : '^') + text
    : places.map((place) => SCRIPTS[script][place]).join('');
}

/** The label in Unicode alone, such as "‖β‖₁" or "λ_max". */
export function plainText(label: Label): string {
  const runs: Run[] = [];
  for (const run of labelRuns(label)) {
    const last = runs.at(-1);
    if (last && last.script === run.script) {
      last.text += run.text;
    } else {
      runs.push(run);
    }
  }
  return runs.map(plainRun).join('').replaceAll('\u200a', '').replace(/\s/g, ' ');
}

export function axisName(axis: Axis): string {
  return axis.name ?? plainText(axis.label);
}

/** Dollar signs that hug their content, so that "from $5 to $6" has no mathematics in it. */
const INLINE_MATH = /\$(?!\s)([^$]+)(?<!\s)\$(?!\d)/;

/** A label as an author types it: mathematics between dollar signs, and all else literal. */
export function parseLabel(text: string): Label {
  return text
    .split(INLINE_MATH)
    .map((piece, index) => {
      if (index % 2 === 0) {
        return piece;
      }
      return parseMath(piece) ? { math: piece } : `$${piece}$`;
    })
    .filter((part) => part !== '');
}

/** A label as its author typed it, with any mathematics, as plain text. */
export function plain(typed: string): string {
  return plainText(parseLabel(typed));
}
