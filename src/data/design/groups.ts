/** Which columns of a design go together: a factor's indicators, and whatever a file puts in a group. */
import { basename } from 'node:path';
import { countOf, listOf, quoted } from '../../model/core/format';
import type { ColumnGroups } from '../../model/core/groups';
import type { Notice } from '../../model/core/notice';
import { lineName } from '../../model/data/file-kinds';
import { cellType } from '../cell-text';
import { fileError } from '../file-error';
import { NameIndex } from '../names';
import { type GroupEntry, readGroups } from '../side-files/groups';
import { sideFileOptions } from '../side-files/list';
import type { Table } from '../table/table';
import { type Coding, indicatorAliases } from './coding';

export interface Grouping {
  /** Absent if every column is on its own. */
  groups?: ColumnGroups;
  /** By group, and distinct: the file's label, or else the name of the factor or the column. */
  groupNames?: string[];
  notices: Notice[];
}

export async function groupColumns(table: Table, coding: Coding, file?: string): Promise<Grouping> {
  const { terms, variables, p } = coding;
  const factors = terms
    .filter(({ count }) => count > 1)
    .map(({ first, count }) => ({ first, count }));
  if (file === undefined && factors.length === 0) {
    return { notices: [] };
  }
  const { labels, notices } =
    file === undefined ? { labels: [], notices: [] } : await labelsIn(file, table, coding);

  const groupOf = new Int32Array(p);
  const names: string[] = [];
  const labelled = new Map<string, number>();
  const split: string[] = [];
  for (const { column, first, count } of terms) {
    let own: number | undefined;
    for (let j = first; j < first + count; j++) {
      const label = labels[j];
      if (label === undefined) {
        groupOf[j] = own ??= names.push(count > 1 ? column.name : variables.names[j]) - 1;
      } else {
        groupOf[j] = labelled.get(label) ?? names.push(label) - 1;
        labelled.set(label, groupOf[j]);
      }
    }
    if (groupOf.subarray(first, first + count).some((group) => group !== groupOf[first])) {
      split.push(quoted(column.name));
    }
  }

  if (file !== undefined) {
    const listed = labels.filter((label) => label !== undefined).length;
    const message =
      `${basename(file)} puts ${countOf(listed, 'column')} in ${countOf(labelled.size, 'group')}. ` +
      'Of the methods, only the group Lasso selects by them.';
    notices.push({ code: 'groups-read', message });
  }
  notices.push(...lookalikeNotices([...labelled.keys()]));
  if (split.length > 0) {
    const message = `The indicators of ${listOf(split)} are in different groups, so the baseline matters. Name the factor itself to keep them together.`;
    notices.push({ code: 'split-factor', message });
  }
  return { groups: { groupOf, factors }, groupNames: distinct(names, labelled), notices };
}

/** Labels that differ only in case, width or a final stop may be a slip, and may be meant. */
function lookalikeNotices(labels: readonly string[]): Notice[] {
  const byLook = new Map<string, string[]>();
  for (const label of labels) {
    const look = label.normalize('NFKC').toLowerCase().replace(/\.$/, '');
    byLook.set(look, [...(byLook.get(look) ?? []), quoted(label)]);
  }
  const alike = [...byLook.values()].filter(({ length }) => length > 1).flat();
  const message = `The groups ${listOf(alike)} are kept apart. If some are one group, spell them alike.`;
  return alike.length > 0 ? [{ code: 'lookalike-groups', message }] : [];
}

/** A label that is a bare number, or the name of something outside its group, is called a group. */
function distinct(names: string[], labelled: Map<string, number>): string[] {
  const groups = new Set(labelled.values());
  const taken = new Set(names.filter((_, group) => !groups.has(group)));
  for (const [label, group] of labelled) {
    let name = cellType(label) === 'number' ? `group ${label}` : label;
    while (taken.has(name)) {
      name = `group ${name}`;
    }
    taken.add(name);
    names[group] = name;
  }
  return names;
}

/** The indicators that the factors' baselines would have. A list of every level names them. */
function baselineNames(terms: Coding['terms']): NameIndex {
  const baselines = terms.flatMap(({ column, levels }) =>
    levels ? [{ name: column.name, level: levels[0] }] : [],
  );
  return new NameIndex(
    baselines.map(({ name, level }) => name + level),
    new Map(baselines.map(({ name, level }, at) => [at, indicatorAliases(name, level)])),
  );
}

/** The file's label for each column that it lists. A factor's name stands for all its indicators. */
async function labelsIn(
  file: string,
  table: Table,
  { terms, variables }: Coding,
): Promise<{ labels: (string | undefined)[]; notices: Notice[] }> {
  const baselines = baselineNames(terms);
  const isVariable = (name: string): boolean =>
    (variables.find(name) ?? table.names.find(name) ?? baselines.find(name)) !== undefined;
  const { entries, notices } = await readGroups(file, { ...sideFileOptions(table), isVariable });
  const termOf = new Map(terms.map((term) => [term.column, term]));
  const unused: string[] = [];

  const columnsOf = ({ name, line }: GroupEntry): { first: number; count: number } => {
    const at = table.names.find(name);
    const term = at === undefined ? undefined : termOf.get(table.columns[at]);
    if (term) {
      return term;
    }
    if (isVariable(name) && variables.find(name) === undefined) {
      unused.push(quoted(name));
      return { first: 0, count: 0 };
    }
    const where =
      line === undefined ? basename(file) : `${basename(file)}, ${lineName(file, line)}`;
    return { first: variables.require(name, where, { file, line }), count: 1 };
  };

  const labels: (string | undefined)[] = [];
  for (const entry of entries) {
    const { first, count } = columnsOf(entry);
    for (let j = first; j < first + count && entry.group !== undefined; j++) {
      if ((labels[j] ??= entry.group) !== entry.group) {
        const both = listOf([labels[j] ?? '', entry.group].map(quoted));
        const message = `${quoted(variables.names[j])} is in two groups, ${both}. Groups cannot overlap: keep one.`;
        throw fileError(file, 'overlapping-groups', message, entry.line);
      }
    }
  }
  if (labels.length === 0) {
    throw fileError(
      file,
      'bad-groups',
      'it puts no predictor in a group. Give a name and a group on each line.',
    );
  }
  if (unused.length > 0) {
    const message = `${basename(file)}: not among the predictors, and so in no group: ${listOf(unused)}.`;
    notices.push({ code: 'groups-unused', message });
  }
  return { labels, notices };
}
