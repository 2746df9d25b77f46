/** What stored outcomes are filed under: all that decides them, and nothing else. */
import { dataKey, hashOf, methodIdentity } from '../../../experiments/run/identity';
import { RESULT_FORMAT } from '../../../experiments/run/plan';
import type { PreparedSetting } from '../../../experiments/run/prepared-setting';
import type { Span } from '../../../experiments/run/shards';
import { type Asked, askedOf } from './asked';

/** Replicates of one method in one setting whose outcomes are filed together. */
export interface Series extends Span {
  /** Stands for the data and the method. */
  subject: string;
  /** Stands for what the plots and tables ask of each path, which decides how far it is followed. */
  asked: string;
  /** The same, spelled out. */
  questions: Asked;
}

const KEY_DIGITS = 32;

function keyOf(decisive: unknown): string {
  return hashOf(decisive).slice(0, KEY_DIGITS);
}

/** For each method, the series that its replicates fall into, in order. */
export function seriesOf(prepared: PreparedSetting): Series[][] {
  const { methods, replicates, folds } = prepared.setting;
  const data = dataKey(prepared);
  return methods.map((method, at) => {
    const required = prepared.requirements[at];
    const subject = keyOf([RESULT_FORMAT, data, folds, methodIdentity(prepared, method)]);
    const starts = [...new Set([0, required.paths, required.wholePaths])]
      .filter((start) => start < replicates)
      .sort((a, b) => a - b);
    return starts.map((first, position) => ({
      first,
      end: starts[position + 1] ?? replicates,
      subject,
      asked: keyOf(askedOf(required, first)),
      questions: askedOf(required, first),
    }));
  });
}
