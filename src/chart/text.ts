/** Sets labels in type: pieces, widths, wrapping and shortening. */
import type { Label } from '../model/figure/figure';
import { labelParts, labelRuns, type LabelPart } from '../model/figure/label';
import type { Measure, PlacedLabel } from './surface';

/** The exports' font first, then those that have its widths. */
export const PRINT_FONTS = 'Arimo, "Liberation Sans", Arial, Helvetica, sans-serif';

/** From the middle of a digit down to its baseline, in text sizes. */
export const HALF_HEIGHT = 0.35;
export const LINE_SPACING = 1.2;

const SCRIPT_SIZE = 0.75;
const SCRIPT_DROP = { sub: 0.2, super: -0.38 };
/** A slanted letter leans into upright text that follows it. */
const ITALIC_CORRECTION = 0.05;

/** Text in one face and size, offset from its label's anchor along and below the baseline. */
export interface Piece {
  text: string;
  italic: boolean;
  size: number;
  dx: number;
  dy: number;
}

function typeset(label: Label, size: number, measure: Measure): { pieces: Piece[]; width: number } {
  const pieces: Piece[] = [];
  let width = 0;
  labelRuns(label).forEach(({ text, italic, script }, index, runs) => {
    const previous = runs[index - 1];
    const stacked = script && previous?.script && previous.script !== script;
    const lean = previous?.italic && !italic && script !== 'sub' ? ITALIC_CORRECTION * size : 0;
    const piece = {
      text,
      italic,
      size: script ? SCRIPT_SIZE * size : size,
      dx: stacked ? pieces[index - 1].dx : width + lean,
      dy: script ? SCRIPT_DROP[script] * size : 0,
    };
    pieces.push(piece);
    width = Math.max(width, piece.dx + piece.size * measure(text, italic));
  });
  return { pieces, width };
}

export function piecesOf({ label, size, align }: PlacedLabel, measure: Measure): Piece[] {
  const { pieces, width } = typeset(label, size, measure);
  const shift = { start: 0, middle: width / 2, end: width }[align];
  return pieces.map((piece) => ({ ...piece, dx: piece.dx - shift }));
}

/** One size of type in one medium. */
export class Type {
  constructor(
    readonly size: number,
    private readonly measure: Measure,
  ) {}

  get lineHeight(): number {
    return LINE_SPACING * this.size;
  }

  width(label: Label): number {
    return typeset(label, this.size, this.measure).width;
  }

  widest(labels: Label[]): number {
    return labels.reduce((most, label) => Math.max(most, this.width(label)), 0);
  }

  /** Takes text from the middle until the label fits, since names often differ at their end. */
  shorten(label: Label, room: number): Label {
    if (this.width(label) <= room + 1e-6) {
      return label;
    }
    const atoms = labelParts(label).flatMap<LabelPart>((part) =>
      typeof part === 'string' ? [...part] : part,
    );
    const keeping = (count: number): Label =>
      joined([
        ...atoms.slice(0, Math.ceil(count / 2)),
        '…',
        ...atoms.slice(atoms.length - Math.floor(count / 2)),
      ]);
    let [fits, fails] = [0, atoms.length];
    while (fails - fits > 1) {
      const count = (fits + fails) >> 1;
      [fits, fails] = this.width(keeping(count)) <= room ? [count, fails] : [fits, count];
    }
    return keeping(fits);
  }

  /** Breaks at spaces. An empty label has no lines. */
  wrap(label: Label | undefined, room: number): Label[] {
    const lines: LabelPart[][] = [];
    for (const word of wordsOf(label ?? '')) {
      const longer = joined([...(lines.at(-1) ?? []), ' ', ...word]);
      if (lines.length > 0 && this.width(longer) <= room) {
        lines[lines.length - 1] = longer;
      } else {
        lines.push(word);
      }
    }
    return lines.map((line) => this.shorten(line, room));
  }
}

function joined(parts: LabelPart[]): LabelPart[] {
  const merged: LabelPart[] = [];
  for (const part of parts) {
    const last = merged.at(-1);
    if (typeof part === 'string' && typeof last === 'string') {
      merged[merged.length - 1] = last + part;
    } else {
      merged.push(part);
    }
  }
  return merged;
}

function wordsOf(label: Label): LabelPart[][] {
  const words: LabelPart[][] = [[]];
  for (const part of labelParts(label)) {
    const [first, ...rest] = typeof part === 'string' ? part.split(' ') : [part];
    words[words.length - 1].push(first);
    words.push(...rest.map((word) => [word]));
  }
  return words.map((word) => word.filter((part) => part !== '')).filter((word) => word.length > 0);
}
