/** Decides whether a file's first field labels its rows. */
import { quoted } from '../../../model/core/format';
import type { Notice } from '../../../model/core/notice';
import { cellType } from '../../cell-text';
import { GridSlice } from '../../formats/grid-slice';
import { classifyColumn } from '../classify';
import { isIdentifierName, isIndexName, isNamesHeading, isRising } from '../identifiers';
import { textsOf } from '../table';
import type { FileOptions } from './layout';
import type { Sheet } from './sheet';

/** Enough rows to tell names from numbers and from the levels of a factor. */
const JUDGED_ROWS = 5000;
/** So many distinct texts are more than a factor may have, whatever follows them. */
const BEYOND_ANY_FACTOR = 12_000;

interface RowNames {
  present: boolean;
  notices: Notice[];
}

export function detectRowNames(sheet: Sheet, options: FileOptions): RowNames {
  const { grid, header, decimal } = sheet;
  if (options.rowNames !== undefined || grid.width === 1) {
    return { present: options.rowNames ?? false, notices: [] };
  }
  const cells = GridSlice.column(grid, 0, Math.min(grid.rows, JUDGED_ROWS));
  const name = header?.[0];
  const calledLabels =
    name !== undefined && (isIndexName(name) || isIdentifierName(name) || isNamesHeading(name));
  if (!calledLabels && !options.transpose && !cells.mayHaveText()) {
    return { present: false, notices: [] };
  }
  const texts = textsOf(cells, cells.length);
  const wordy =
    2 * texts.filter((text) => cellType(text, options.na) === 'word').length > texts.length;
  const distinct = new Set(texts).size === texts.length;
  const whole = texts.every((text) => /^\d+$/.test(text));
  const asked =
    name !== undefined && [options.factor, options.number].some((names) => names?.includes(name));
  const verdict = (present: boolean): RowNames => ({ present, notices: [] });

  if (asked || texts.every((text) => text === '')) {
    return verdict(false);
  }
  if (isNamesHeading(name ?? '') && options.isVariable) {
    return verdict(true);
  }
  if (name !== undefined && isIndexName(name)) {
    // R's cbind leaves many names blank, so that this blank may stand over a variable.
    return verdict(name !== '' || header?.[1] !== '' || wordy || isRising(texts));
  }
  if (name !== undefined && isIdentifierName(name) && whole && distinct) {
    const message = `The numbers in ${quoted(name)} were read as row labels.`;
    const remedies = [{ option: 'rowNames', value: false, label: 'Use them as a variable' }];
    return { present: true, notices: [{ code: 'identifier-labels', message, remedies }] };
  }
  if (options.transpose) {
    const numbered =
      whole && distinct && /gene|probe|feature|variable|name|snp|^id_ref$/i.test(name ?? '');
    return verdict(wordy || numbered);
  }
  if (!wordy) {
    return verdict(false);
  }
  const start = GridSlice.column(grid, 0, Math.min(grid.rows, BEYOND_ANY_FACTOR));
  const neverRepeats = distinct && start.textCounts().size === start.length;
  const column = classifyColumn(
    { name: name ?? '', cells: neverRepeats ? cells : GridSlice.column(grid, 0) },
    { ...options, decimal },
  );
  return verdict(column.kind === 'label');
}
