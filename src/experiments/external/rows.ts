/** The columns of an external method's file, before they are matched to an experiment. */
import { isMissingText, parseLogical } from '../../data/cell-text';
import { fileError } from '../../data/file-error';
import { GridSlice } from '../../data/formats/grid-slice';
import { sideFileNotices } from '../../data/side-files/list';
import { classifyColumn } from '../../data/table/classify';
import { readSheet, type Sheet } from '../../data/table/layout/sheet';
import { columnError, type NamedCells } from '../../data/table/table';
import { InputError } from '../../model/core/errors';
import { listOf, quoted } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';

export interface ResultRows {
  file: string;
  count: number;
  draw: NamedCells;
  variable: NamedCells;
  /** NaN where the cell is empty or NA. */
  score?: NamedCells & { values: Float64Array };
  selected?: NamedCells & { values: Float64Array };
  notices: Notice[];
}

const INFINITE = /^([-+]?)inf(inity)?$/i;
const NOT_LOGICAL = 2;

function columnNamed({ grid, header, startLine }: Sheet, name: string): NamedCells | undefined {
  const fields = (header ?? []).flatMap((own, field) => (own.toLowerCase() === name ? field : []));
  if (fields.length > 1) {
    const message = `two columns are called ${quoted(name)}. Keep one.`;
    throw fileError(grid.file, 'duplicate-names', message, startLine);
  }
  return fields.length > 0 ? { name, cells: GridSlice.column(grid, fields[0]) } : undefined;
}

/** An infinite score is a fair one, as −log p is where p underflows. */
function scoresOf(named: NamedCells, { decimal }: Sheet): Float64Array {
  const { fault } = classifyColumn(named, { decimal, kind: 'number', sideFile: true });
  if (fault) {
    const { message, code, places } = fault();
    // The reader's remedies are options of a dataset, which this file does not have.
    throw new InputError(message, { code, places });
  }
  return named.cells.translate((text) => {
    const sign = INFINITE.exec(text)?.[1];
    return sign === undefined ? NaN : Number(`${sign}Infinity`);
  });
}

function choicesOf(named: NamedCells): Float64Array {
  const values = named.cells.translate((text) => {
    const word = { T: 'true', F: 'false' }[text] ?? text;
    return isMissingText(text) ? NaN : (parseLogical(String(word)) ?? NOT_LOGICAL);
  });
  const row = values.findIndex((value) => value !== 0 && value !== 1 && !Number.isNaN(value));
  if (row >= 0) {
    const message = `${quoted(named.cells.text(row))} is neither TRUE nor FALSE, and neither 1 nor 0.`;
    throw columnError(named, [row], 'not-logical', message);
  }
  return values;
}

export async function readResultRows(file: string, monitor: Monitor): Promise<ResultRows> {
  // Rows may hold nothing but words, which must not pass for more of the header.
  const options = { header: true, headerRows: 1, sideFile: true, sheetOption: null };
  const sheet = await readSheet(file, options, monitor);
  const [draw, variable, score, selected] = ['draw', 'variable', 'score', 'selected'].map((name) =>
    columnNamed(sheet, name),
  );
  if (!draw || !variable || !(score ?? selected)) {
    const message =
      'the columns must include "draw", "variable", and "score", "selected" or both. ' +
      `They are ${listOf((sheet.header ?? []).map(quoted))}.`;
    throw fileError(file, 'missing-column', message, sheet.startLine);
  }
  return {
    file,
    count: sheet.grid.rows,
    draw,
    variable,
    score: score && { ...score, values: scoresOf(score, sheet) },
    selected: selected && { ...selected, values: choicesOf(selected) },
    notices: sideFileNotices({ file, notices: sheet.notices }),
  };
}
