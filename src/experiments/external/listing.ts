/** Which data sets are written for other programs, under what names, and how large they are. */
import { InputError } from '../../model/core/errors';
import { formatCount } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { mention } from '../../model/core/remedy';
import { matrixKey } from '../run/identity';
import { countedGroups, type PreparedSetting } from '../run/prepared-setting';
import { checkSavable } from '../sampling/replicate-data';
import { usesGramSampler } from '../spec/setting';
import { drawId, seriesOf, shortId } from './draws';

/** A number with all its digits, and its comma. */
const BYTES_PER_NUMBER = 21;
/** The least that a file takes on a disk. */
const BYTES_PER_FILE = 4096;

/** Both count from 1. */
export interface DrawChoice {
  setting: number | 'all';
  replicate: number | 'all';
}

export interface ListedDraw {
  prepared: PreparedSetting;
  /** From 1. */
  replicate: number;
  id: string;
  /** Relative to the folder. A name says which data a file holds, so it never comes to hold others. */
  paths: { x: string; y: string; beta: string; groups?: string };
  /** False if an earlier draw has the same X, and so has written it. */
  writesX: boolean;
  /** The first draw of a series writes the groups, if discoveries are counted by them. */
  writesGroups: boolean;
}

export interface Listing {
  draws: ListedDraw[];
  /** About how much disk their files take. */
  bytes: number;
  notices: Notice[];
}

export function chosenSetting(settings: PreparedSetting[], number: number): PreparedSetting {
  if (number > settings.length) {
    throw new InputError(
      `There is no setting ${number} for ${mention('dataOut')}: the experiment has ${settings.length}.`,
    );
  }
  return settings[number - 1];
}

function bytesOf({ prepared: { n, p }, writesX }: ListedDraw): number {
  const sizes = [n, p, ...(writesX ? [n * p] : [])];
  return sizes.reduce((sum, size) => sum + Math.max(BYTES_PER_FILE, size * BYTES_PER_NUMBER), 0);
}

export function listDraws(settings: PreparedSetting[], choice: DrawChoice): Listing {
  if (settings.length === 0) {
    throw new InputError(
      'The experiment has no data to write. It needs a "design" and a "signal".',
    );
  }
  const chosen = choice.setting === 'all' ? settings : [chosenSetting(settings, choice.setting)];
  const withMatrix = chosen.filter(({ setting }) => !usesGramSampler(setting));
  const draws: ListedDraw[] = [];
  const matrices = new Set<string>();

  for (const [series, prepared] of seriesOf(withMatrix.length > 0 ? withMatrix : chosen)) {
    const [first, last] =
      choice.replicate === 'all'
        ? [1, prepared.setting.replicates]
        : [choice.replicate, choice.replicate];
    checkSavable(prepared, last);
    const matrix = shortId(matrixKey(prepared));
    const groups = countedGroups(prepared) && `groups/${series}.csv`;
    for (let replicate = first; replicate <= last; replicate++) {
      const id = drawId(series, replicate);
      const x = `x/${prepared.table ? matrix : drawId(matrix, replicate)}.csv`;
      const paths = { x, y: `y/${id}.csv`, beta: `beta/${id}.csv`, groups };
      draws.push({
        prepared,
        replicate,
        id,
        paths,
        writesX: !matrices.has(x),
        writesGroups: replicate === first,
      });
      matrices.add(x);
    }
  }

  const left = chosen.length - withMatrix.length;
  const message = `With "sampling": "gram" no X is drawn, so ${formatCount(left)} of the ${formatCount(chosen.length)} settings were left out.`;
  return {
    draws,
    bytes: draws.reduce((sum, draw) => sum + bytesOf(draw), 0),
    notices: left > 0 ? [{ code: 'no-matrix', message }] : [],
  };
}
