/** Reads a file's cells, before anything is decided about its columns. */
import type { Monitor } from '../../../model/core/monitor';
import type { ReadOptions } from '../../../model/data/data-options';
import { otherMark } from '../../cell-text';
import { fileError } from '../../file-error';
import { openFile } from '../../formats';
import type { TextRecord } from '../../formats/format';
import type { Grid } from '../../formats/grid';
import { GridSlice } from '../../formats/grid-slice';
import { checkColumnCount } from '../../formats/limits';
import { fileState } from '../../formats/bytes';
import { isNamesHeading } from '../identifiers';
import { type Decimal, requiredMark } from './decimal';
import { detectLayout, type FileOptions, type Layout } from './layout';
import { RowSorter } from './rows';
import { isMetadata } from './titles';

/** The rows of a file's table, and how they were found. */
export interface Sheet extends Layout {
  grid: Grid;
}

function holdsFraction(grid: Grid): boolean {
  const isFraction = (value: number): boolean => !Number.isNaN(value) && value % 1 !== 0;
  return Array.from({ length: grid.width }).some((_, field) =>
    GridSlice.column(grid, field).read().some(isFraction),
  );
}

/**
 * The other decimal mark, if the first lines left it open and a later cell needs it. Once a fraction
 * has been read, that cell is more likely a slip, and is left to be reported.
 */
function lateDecimal(grid: Grid, { decimal, delimiter }: Layout): Decimal | undefined {
  const mark = otherMark(decimal.mark);
  const needed =
    decimal.basis === 'custom' &&
    grid.someText((text) => text.includes(mark) && requiredMark(text, delimiter) === mark) &&
    !holdsFraction(grid);
  return needed ? { mark, basis: 'cells' } : undefined;
}

/** Options with which to open the file again, if its first records misled the format. */
function secondLook(records: readonly TextRecord[], options: FileOptions): ReadOptions | undefined {
  // GEO's lines about a study can be too many and too long for the table to be among the first.
  const end = records.findIndex(({ cells }) => !isMetadata(cells[0]));
  const metadata = records.slice(0, end < 0 ? undefined : end).at(-1);
  if (metadata && !options.isVariable) {
    return { skip: metadata.line };
  }
  // Names that hold semicolons or spaces can outvote the commas of a file of coefficients.
  const [heading, ...others] = records.at(0)?.cells[0].split(',') ?? [''];
  const outvoted = options.isVariable && isNamesHeading(heading) && others.length > 0;
  return outvoted && !options.delimiter ? { delimiter: ',' } : undefined;
}

/** `settled` is the decimal mark that an earlier reading found below the first lines. */
export async function readSheet(
  file: string,
  options: FileOptions,
  monitor: Monitor,
  settled?: Decimal,
): Promise<Sheet> {
  const { size, stamp } = await fileState(file);
  const opened = await openFile(file, { decimal: options.decimalHint, ...options });
  try {
    const again = size > 0 ? secondLook(opened.records, options) : undefined;
    if (again) {
      return await readSheet(file, { ...options, ...again }, monitor, settled);
    }
    const layout = detectLayout(file, opened, options, settled);
    checkColumnCount(file, layout.width);
    const rows = new RowSorter(file, layout, options);
    const grid = await opened.read(rows, monitor);
    if ((await fileState(file)).stamp !== stamp) {
      throw fileError(file, 'file-changed', 'the file changed while it was read. Try again.');
    }
    // A pipe, whose size is 0, cannot be read again.
    const late = size > 0 ? lateDecimal(grid, layout) : undefined;
    if (late) {
      return await readSheet(file, options, monitor, late);
    }
    const notices = [...layout.notices, ...rows.dropFooter(grid)];
    return { ...layout, origin: opened.origin, grid, notices };
  } finally {
    await opened.close();
  }
}
