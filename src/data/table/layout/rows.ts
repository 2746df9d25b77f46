/** Sorts the records below a header into rows, blanks, comments and notes. */
import { countOf, quoted } from '../../../model/core/format';
import type { Notice } from '../../../model/core/notice';
import { mention } from '../../../model/core/remedy';
import { lineName } from '../../../model/data/file-kinds';
import { fileError } from '../../file-error';
import type { RowPlan } from '../../formats/format';
import type { Grid } from '../../formats/grid';
import type { DecimalMark } from '../../formats/numbers';
import { cleanCell, extent, isComment } from '../../formats/record';
import { isIdentifierName, isIndexName, isNamesHeading } from '../identifiers';
import { checkNoTotalColumn, checkSkippedEnough, dropTotals, isNote } from './footer';
import { type FileOptions, type Layout, raggedError } from './layout';
import { isMetadata } from './titles';

const MOST_NOTES = 100;

interface OddRecord {
  fields: string[];
  line: number;
}

export class RowSorter implements RowPlan {
  readonly width: number;
  readonly dataLine: number;
  readonly mark: DecimalMark;
  readonly mayHaveLabels: boolean;
  /** Records of the wrong length: errors, unless they turn out to lie below the table. */
  private readonly misfits: OddRecord[] = [];
  /** The latest run of records that read as prose, and how many rows were stored by its end. */
  private notes: OddRecord[] = [];
  private rowsAfterNotes = 0;
  private rowsBeforeBlank = -1;
  private comments = 0;

  constructor(
    private readonly file: string,
    private readonly layout: Layout,
    private readonly options: FileOptions,
  ) {
    const name = layout.header?.[0];
    this.width = layout.width;
    this.dataLine = layout.dataLine;
    this.mark = layout.decimal.mark;
    this.mayHaveLabels =
      options.rowNames ??
      (name !== undefined && (isIndexName(name) || isIdentifierName(name) || isNamesHeading(name)));
  }

  isRow(fields: string[], line: number, row: number): boolean {
    const written = extent(fields);
    if (written === 0) {
      this.rowsBeforeBlank = row;
      return false;
    }
    if (fields[0].startsWith('#') && this.isComment(fields.map(cleanCell))) {
      this.comments++;
      return false;
    }
    if (written === 1 && isMetadata(cleanCell(fields[0]))) {
      return false;
    }
    if (written === this.width) {
      return true;
    }
    const fits = fields.length >= this.width && written < this.width;
    const earlier = this.notesUpTo(row);
    const afterGap = this.rowsBeforeBlank === row || earlier.length > 0;
    const cells = fields.map(cleanCell);
    const note = isNote(cells, this.layout, afterGap) && !this.options.isVariable?.(cells[0]);
    this.notes = note ? [...earlier, { fields, line }].slice(-MOST_NOTES) : [];
    this.rowsAfterNotes = row + Number(fits);
    if (!fits) {
      this.misfits.push({ fields, line });
      this.refuseMisfits(this.options.skipLast ?? this.notes.length);
    }
    return fits;
  }

  /** Takes what lies below the table out of the grid, and says what was left out. */
  dropFooter(grid: Grid): Notice[] {
    const { skipLast, transpose, isVariable } = this.options;
    const notes = this.notesUpTo(grid.rows);
    for (let left = skipLast ?? notes.length; left > 0 && grid.rows > 0; left--) {
      if ((this.misfits.at(-1)?.line ?? 0) > grid.line(grid.rows - 1)) {
        this.misfits.pop();
      } else {
        grid.rows--;
      }
    }
    if (grid.rows === 0) {
      const message = skipLast
        ? `no rows are left after ${mention('skipLast')}.`
        : 'there is a header, but no rows of data below it.';
      throw fileError(this.file, 'empty-file', message);
    }
    this.refuseMisfits(0);

    const notices: Notice[] = [];
    if (this.comments > 0) {
      const message = `Left out as comments: ${countOf(this.comments, 'line')} starting with #.`;
      notices.push({ code: 'comments-dropped', message });
    }
    if (skipLast && !transpose) {
      checkSkippedEnough(grid, skipLast);
    }
    if (skipLast !== undefined) {
      return notices;
    }
    if (transpose) {
      checkNoTotalColumn(grid, this.layout);
    }
    // A variable may be called "total", and be one.
    if (!transpose && !isVariable) {
      notices.push(...dropTotals(grid, this.mark, this.options.sideFile === true));
    }
    if (notes.length > 0) {
      const text = quoted(notes[0].fields.join(' ').trim());
      const message = `The text below the table, from ${lineName(this.file, notes[0].line)} (${text}), was left out.`;
      notices.push({ code: 'notes-dropped', message });
    }
    return notices;
  }

  /** A row may have a label such as "#12", or start with "#N/A". */
  private isComment(cells: readonly string[]): boolean {
    const spaced = /^#+(\s|$)/.test(cells[0]) && !this.options.transpose;
    const unlikeRow = cells.length < this.width || extent(cells) === 1 || spaced;
    return isComment(cells) && unlikeRow && !this.options.isVariable?.(cells[0]);
  }

  private notesUpTo(rows: number): OddRecord[] {
    return rows === this.rowsAfterNotes ? this.notes : [];
  }

  private refuseMisfits(allowed: number): void {
    if (this.misfits.length > allowed) {
      const [{ fields, line }] = this.misfits;
      throw raggedError(this.file, line, fields.length, this.width);
    }
  }
}
