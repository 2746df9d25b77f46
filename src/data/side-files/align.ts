/** Lines up the rows of a second file with the data's: by a key, or by position if nothing speaks against that. */
import { basename } from 'node:path';
import type { InputError } from '../../model/core/errors';
import { countOf, listOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { mention } from '../../model/core/remedy';
import type { DataOptions } from '../../model/data/data-options';
import { fileError } from '../file-error';
import { NameIndex } from '../names';
import { isIndexName } from '../table/identifiers';
import type { Column, Table } from '../table/table';
import {
  isDistinct,
  isFractional,
  type KeyColumn,
  keyColumns,
  keyNames,
  type KeyPair,
  keyTexts,
  type Match,
  matchBy,
} from './keys';

export interface Alignment {
  /** For each row of the data, the second file's row, or −1; absent when they are the same. */
  order?: Int32Array;
  /** The data's columns that served only to match the rows. */
  keys: Column[];
  notices: Notice[];
}

type MatchOptions = Pick<DataOptions, 'key' | 'byPosition' | 'missing'>;

/** A second file's key is among its first columns. */
const MOST_CANDIDATES = 12;

const BY_POSITION = { option: 'byPosition', value: true, label: 'Match the rows by position' };

function describe(pairs: readonly KeyPair[]): string {
  const names = pairs.map(([ours, theirs]) => {
    const [own, other] = [ours, theirs].map(({ name }) =>
      name === '' ? 'the row labels' : quoted(name),
    );
    return own === other ? own : `${own} = ${other}`;
  });
  return listOf(names);
}

function isInOrder({ order }: Match): boolean {
  return order.every((theirs, row) => theirs === row);
}

class Aligner {
  private readonly ours: KeyColumn[];
  private readonly theirs: KeyColumn[];
  /** The columns that both files have, identifiers first. */
  private readonly namesakes: KeyPair[];
  /** Each identifier of one file with each of the other that is called otherwise. */
  private readonly identifiers: KeyPair[];

  constructor(
    private readonly table: Table,
    private readonly other: Table,
    values: Column,
    private readonly options: MatchOptions,
  ) {
    const all = keyColumns(table);
    const named = (options.key ?? []).map((item) => keyNames(table, item)[0]);
    this.ours = named.length > 0 ? all.filter(({ name }) => named.includes(name)) : all;
    this.theirs = keyColumns(other).filter(({ column }) => column !== values);
    const byName = new Map(this.ours.map((key) => [key.name.toLowerCase(), key]));
    const candidates = this.theirs.slice(0, MOST_CANDIDATES);
    this.namesakes = candidates
      .filter(
        ({ name, standing }) =>
          table.named && other.named && !isIndexName(name) && standing !== 'counter',
      )
      .flatMap((theirs): KeyPair[] => {
        const ours = byName.get(theirs.name.toLowerCase());
        return ours ? [[ours, theirs]] : [];
      })
      .sort(([a], [b]) => Number(a.standing === 'value') - Number(b.standing === 'value'));
    this.identifiers = this.pairsOf('identifier', 'identifier').filter(
      ([ours, theirs]) => !this.namesakes.some((pair) => pair[0] === ours || pair[1] === theirs),
    );
  }

  align(): Alignment {
    if (this.options.byPosition) {
      return this.byPosition();
    }
    const match = this.stated() ?? this.discover();
    if (match !== undefined) {
      return this.accept(match);
    }
    this.checkNothingAgainstPosition();
    return this.byPosition();
  }

  private pairsOf(ours: KeyColumn['standing'], theirs: KeyColumn['standing']): KeyPair[] {
    const [left, right] = [
      this.ours.filter(({ standing }) => standing === ours),
      this.theirs.slice(0, MOST_CANDIDATES).filter(({ standing }) => standing === theirs),
    ];
    return left
      .slice(0, ours === 'value' ? undefined : MOST_CANDIDATES)
      .flatMap((own) => right.map((key): KeyPair => [own, key]));
  }

  private match(pairs: KeyPair[]): Match | undefined {
    return matchBy(pairs, this.table.rows, this.other.rows);
  }

  /** By the key that the user named, unless its columns in the second file are still to be found. */
  private stated(): Match | undefined {
    const theirNames = new NameIndex(this.theirs.map(({ name }) => name));
    const pairs = (this.options.key ?? []).flatMap((item): KeyPair[] => {
      const [own, other] = keyNames(this.table, item);
      const ours = this.ours.find(({ name }) => name === own);
      const index =
        other === undefined ? theirNames.find(own) : theirNames.require(other, mention('key'));
      return ours && index !== undefined ? [[ours, this.theirs[index]]] : [];
    });
    if (pairs.length === 0 || pairs.length !== this.options.key?.length) {
      return undefined;
    }
    const match = this.match(pairs);
    if (match === undefined) {
      throw this.refusal(
        `${describe(pairs)} does not tell its rows apart. Name more columns with ${mention('key')}.`,
      );
    }
    return match;
  }

  /** The kinds of evidence, strongest first. A key that finds every row beats one that finds most. */
  private discover(): Match | undefined {
    const searches = [
      () =>
        this.namesakes
          .filter(([ours]) => ours.standing !== 'value')
          .map((pair) => this.match([pair])),
      () => [this.compound()],
      () => this.identifiers.map((pair) => this.match([pair])),
      () => this.namesakes.map((pair) => this.match([pair])),
      () => this.sameValues().map((pair) => this.match([pair])),
    ];
    let partial: Match | undefined;
    for (const search of searches) {
      const matches = search().filter(
        (match): match is Match => match !== undefined && !match.repeats,
      );
      const [best, ...rivals] = matches.filter(({ unmatched }) => unmatched.length === 0);
      if (best !== undefined) {
        const rival = rivals.find(({ order }) => order.some((row, i) => row !== best.order[i]));
        if (rival !== undefined) {
          throw this.refusal(
            `${describe(best.pairs)} and ${describe(rival.pairs)} match its rows in different ways.`,
            best,
            rival,
          );
        }
        return best;
      }
      partial ??= matches.find(
        ({ pairs, unmatched }) =>
          2 * unmatched.length <= this.table.rows &&
          pairs.some(([, { standing }]) => standing === 'identifier'),
      );
    }
    return partial;
  }

  /** The fewest corresponding columns that together tell the rows apart, such as family and person. */
  private compound(): Match | undefined {
    const sorted = (key: KeyColumn, rows: number): string =>
      [...new Set(keyTexts([key], rows))].sort().join();
    const alike = ([ours, theirs]: KeyPair): boolean =>
      sorted(ours, this.table.rows) === sorted(theirs, this.other.rows);
    const renamed = this.identifiers.filter(alike);
    const isUnique = (pair: KeyPair): boolean =>
      !renamed.some((other) => other !== pair && (other[0] === pair[0] || other[1] === pair[1]));
    const parts = [...this.namesakes, ...renamed.filter(isUnique)].filter(
      ([ours]) => !isFractional(ours),
    );
    for (let count = 2; count <= parts.length && !this.match(parts.slice(0, 1)); count++) {
      const match = this.match(parts.slice(0, count));
      if (match !== undefined) {
        return match;
      }
    }
    return undefined;
  }

  /** Columns of any names that start with the same distinct whole numbers or texts. */
  private sameValues(): KeyPair[] {
    const ours = this.ours.filter(
      ({ standing, column }) => standing !== 'counter' && !(column && column.cells.value(0) % 1),
    );
    return this.theirs
      .slice(0, MOST_CANDIDATES)
      .filter((theirs) => theirs.standing !== 'counter' && !isFractional(theirs))
      .flatMap((theirs) => {
        const texts = new Set(keyTexts([theirs], this.other.rows));
        const shares = (own: KeyColumn): boolean => {
          const first = keyTexts([own], Math.min(this.table.rows, MOST_CANDIDATES));
          return (
            isDistinct(first) && 2 * first.filter((text) => texts.has(text)).length > first.length
          );
        };
        return texts.size === this.other.rows
          ? ours.filter(shares).map((own): KeyPair => [own, theirs])
          : [];
      });
  }

  private checkNothingAgainstPosition(): void {
    const { rows, file } = this.table;
    const rowThatDiffers = ([ours, theirs]: KeyPair): number =>
      keyTexts([ours], rows).findIndex((text, row) => text !== theirs.text(row));
    if (rows !== this.other.rows) {
      return;
    }
    const agreed = [...this.namesakes, ...this.identifiers].some(
      (pair) => rowThatDiffers(pair) < 0,
    );
    const against =
      this.namesakes.find((pair) => rowThatDiffers(pair) >= 0) ??
      (agreed ? undefined : this.identifiers.at(0));
    if (against !== undefined) {
      const row = rowThatDiffers(against);
      const [ours, theirs] = against.map((key) => quoted(key.text(row)));
      throw this.refusal(
        `no key matches its rows to those of ${basename(file)}, and in row ${row + 1} they differ in ${describe([against])} (${theirs}, against ${ours}). ` +
          `Give both files the same distinct labels, or name the key with ${mention('key')}.`,
      );
    }
    // One side's labels may be the other's row numbers, or those may have been made afresh.
    const shuffled = [
      ...this.pairsOf('identifier', 'counter'),
      ...this.pairsOf('counter', 'identifier'),
    ]
      .map((pair) => this.match([pair]))
      .find(
        (match) => match && match.unmatched.length === 0 && !match.repeats && !isInOrder(match),
      );
    if (shuffled !== undefined && !agreed) {
      throw this.numberingDoubt(shuffled);
    }
  }

  private numberingDoubt(match: Match): InputError {
    const cause = `its rows and those of ${basename(this.table.file)} are numbered in different orders (${describe(match.pairs)}), and either may be meant.`;
    return this.refusal(cause, match);
  }

  private refusal(message: string, ...matches: Match[]): InputError {
    const byKey = matches.map(({ pairs }) => ({
      option: 'key',
      value: pairs.map(([ours, theirs]) =>
        ours.name === theirs.name && ours.name !== '' ? ours.name : `${ours.name}=${theirs.name}`,
      ),
      label: `Match the rows by ${describe(pairs)}`,
    }));
    const byPosition = this.table.rows === this.other.rows ? [BY_POSITION] : [];
    return fileError(this.other.file, 'labels-differ', message, undefined, [
      ...byKey,
      ...byPosition,
    ]);
  }

  private accept(match: Match): Alignment {
    const { pairs, order, unmatched } = match;
    const [name, otherName] = [this.table, this.other].map(({ file }) => basename(file));
    if (unmatched.length === order.length) {
      throw this.refusal(`none of its rows matches one of ${name} by ${describe(pairs)}.`);
    }
    if (unmatched.length > 0 && this.options.missing !== 'drop-rows') {
      const message = `it has no row for ${listOf(unmatched.map(quoted), 3)} of ${name} (by ${describe(pairs)}).`;
      const drop = {
        option: 'missing',
        value: 'drop-rows',
        label: `Drop ${countOf(unmatched.length, 'row')}`,
      };
      throw fileError(this.other.file, 'labels-differ', message, undefined, [drop]);
    }
    const [[ours, theirs]] = pairs;
    const unnamed =
      ours.name !== theirs.name && [ours, theirs].some(({ standing }) => standing === 'value');
    const ranks = keyTexts([theirs], this.other.rows).every(
      (text) => Number(text) <= this.other.rows,
    );
    if (unnamed && ranks && !isInOrder(match) && this.options.key === undefined) {
      throw this.numberingDoubt(match);
    }

    // A second copy of the whole table shares variables, which are no less predictors for that.
    const isCopy = this.namesakes.some(
      (pair) => pair[0].standing === 'value' && !pairs.includes(pair),
    );
    const keys = pairs
      .filter(([own]) => own.standing !== 'value' || !(isCopy || isFractional(own)))
      .flatMap(([own]) => own.column ?? []);
    const spare = this.other.rows - new Set(order.filter((row) => row >= 0)).size;
    if (isInOrder(match) && spare === 0) {
      return { keys, notices: [] };
    }
    const unused =
      spare > 0 ? ` ${countOf(spare, 'row')} of ${otherName} had no match, and went unused.` : '';
    const message = `The rows of ${otherName} were matched to those of ${name} by ${describe(pairs)}.${unused}`;
    return { order, keys, notices: [{ code: 'matched-by-label', message }] };
  }

  private byPosition(): Alignment {
    const [name, otherName] = [this.table, this.other].map(({ file }) => basename(file));
    const labelled =
      this.theirs.length > 0 &&
      [...this.ours, ...this.theirs].some(({ standing }) => standing === 'identifier');
    const message = `The rows of ${otherName} were matched to those of ${name} by position.`;
    return { keys: [], notices: labelled ? [{ code: 'matched-by-position', message }] : [] };
  }
}

/** `values` is the column of `other` that is wanted. Without an order, the caller compares the lengths. */
export function alignRows(
  table: Table,
  other: Table,
  values: Column,
  options: MatchOptions,
): Alignment {
  const bare = other.labels === null && other.columns.length === 1;
  return bare ? { keys: [], notices: [] } : new Aligner(table, other, values, options).align();
}
