/** A file that puts variables in groups: a name and a group on each line. */
import { basename } from 'node:path';
import { UNMONITORED } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { cellType } from '../cell-text';
import { fileError } from '../file-error';
import { GridSlice } from '../formats/grid-slice';
import { countsRows, isNamesHeading } from '../table/identifiers';
import type { FileOptions } from '../table/layout/layout';
import { readSheet, type Sheet } from '../table/layout/sheet';
import { textsOf } from '../table/table';

export interface GroupEntry {
  name: string;
  /** Absent where the cell is empty or missing. */
  group?: string;
  line?: number;
}

function isGroupHeading(text: string): boolean {
  return /^groups?$/i.test(text);
}

/** The fields of the names and of the groups. Row numbers and empty margins are passed over. */
function fieldsOf({ grid, header }: Sheet, file: string): [names: number, groups: number] {
  const all = Array.from({ length: grid.width }, (_, field) => field);
  const filled = all.filter((field) =>
    textsOf(GridSlice.column(grid, field), grid.rows).some((text) => text !== ''),
  );
  const isIndex = filled.length > 2 && countsRows(GridSlice.column(grid, filled[0]), grid.rows);
  const fields = filled.slice(Number(isIndex));
  const headed = (test: (text: string) => boolean): number | undefined =>
    all.find((field) => test(header?.[field] ?? ''));
  const [names, groups] = [headed(isNamesHeading), headed(isGroupHeading)];
  if (names !== undefined && groups !== undefined) {
    return [names, groups];
  }
  if (fields.length !== 2) {
    const message =
      'it should have two columns, headed "name" and "group", with a line for each variable that is in a group.';
    throw fileError(file, 'bad-groups', message);
  }
  const [first, second] = fields;
  return groups === first || names === second ? [second, first] : [first, second];
}

export async function readGroups(
  file: string,
  options: FileOptions & Required<Pick<FileOptions, 'isVariable'>>,
): Promise<{ entries: GroupEntry[]; notices: Notice[] }> {
  const sheet = await readSheet(file, options, UNMONITORED);
  const { grid, header, startLine } = sheet;
  const fields = fieldsOf(sheet, file);
  const [names, groups] = fields.map((field) => GridSlice.column(grid, field));
  const fraction = groups.view().findIndex((value) => Number.isFinite(value) && value % 1 !== 0);
  if (fraction >= 0) {
    const message = `the group ${groups.text(fraction)} is a fraction, and as numbers 1.1 and 1.10 are the same. Use whole numbers, or put a letter before each.`;
    throw fileError(file, 'bad-groups', message, groups.place(fraction).line);
  }
  const entryOf = (name: string, group: string, line?: number): GroupEntry => {
    const isGiven = cellType(group) === 'word' || cellType(group) === 'number';
    return { name, group: isGiven ? group.normalize() : undefined, line };
  };
  const entries = textsOf(names, grid.rows).map((name, row) =>
    entryOf(name, groups.text(row), names.place(row).line),
  );

  // Two columns of words look the same with a header as without.
  const [name, group] = fields.map((field) => header?.[field] ?? '');
  const isEntry = options.isVariable(name) || entries.some((entry) => entry.group === group);
  if (isEntry && !isGroupHeading(group) && !isNamesHeading(name)) {
    entries.unshift(entryOf(name, group, startLine));
  }
  const notices = sheet.notices.map(({ code, message }) => ({
    code,
    message: `${basename(file)}: ${message}`,
  }));
  return { entries, notices };
}
