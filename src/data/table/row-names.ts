/** Decides whether a file's first field labels its rows. */
import type { Notice } from '../../model/notice';
import { cellType, quoted } from '../file/cells';
import type { FileOptions } from '../file/layout';
import { isIdentifierName, isIndexName, isRising } from '../file/labels';
import type { Sheet } from '../file/sheet';
import { classifyColumn } from './column';
import { Series } from './series';

/** Enough rows to tell names from numbers and from the levels of a factor. */
const JUDGED_ROWS = 5000;

interface RowNames {
  present: boolean;
  notices: Notice[];
}

export function detectRowNames(sheet: Sheet, options: FileOptions): RowNames {
  const { grid, layout } = sheet;
  if (options.rowNames !== undefined || grid.width === 1) {
    return { present: options.rowNames ?? false, notices: [] };
  }
  const cells = new Series(sheet, 0, grid.width, Math.min(grid.rows, JUDGED_ROWS));
  const texts = Array.from({ length: cells.length }, (_, row) => cells.text(row));
  const name = layout.header?.[0];
  const wordy =
    2 * texts.filter((text) => cellType(text, options.na) === 'word').length > texts.length;
  const distinct = new Set(texts).size === texts.length;
  const whole = texts.every((text) => /^\d+$/.test(text));
  const asked = name !== undefined && options.factor?.includes(name);
  const verdict = (present: boolean): RowNames => ({ present, notices: [] });

  if (asked || texts.every((text) => text === '')) {
    return verdict(false);
  }
  if (name !== undefined && isIndexName(name)) {
    // R's cbind leaves many names blank, so that this blank may stand over a variable.
    return verdict(name !== '' || layout.header?.[1] !== '' || wordy || isRising(texts));
  }
  if (name !== undefined && isIdentifierName(name) && whole && distinct) {
    const message = `The numbers in ${quoted(name)} were read as row labels. To use them as a variable, use --no-row-names.`;
    return { present: true, notices: [{ code: 'identifier-labels', message }] };
  }
  if (options.transpose) {
    const numbered = whole && distinct && /gene|probe|feature|variable|name|snp/i.test(name ?? '');
    return verdict(wordy || numbered);
  }
  if (!wordy) {
    return verdict(false);
  }
  const all = new Series(sheet, 0, grid.width, grid.rows);
  return verdict(classifyColumn(name ?? '', all, options.na, false).kind === 'label');
}
