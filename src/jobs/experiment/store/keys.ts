/** What stored outcomes are filed under: all that decides them, and nothing else. */
import { dataKey, hashOf, methodIdentity } from '../../../experiments/run/identity';
import { RESULT_FORMAT } from '../../../experiments/run/plan';
import type { PathRequirements, PreparedSetting } from '../../../experiments/run/prepared-setting';
import type { Span } from '../../../experiments/run/shards';

/** Replicates of one method in one setting whose outcomes are filed together. */
export interface Series extends Span {
  /** Stands for the data and the method. */
  subject: string;
  /** Stands for what the plots and tables ask of each path, which decides how far it is followed. */
  asked: string;
}

const KEY_DIGITS = 32;

function keyOf(decisive: unknown): string {
  return hashOf(decisive).slice(0, KEY_DIGITS);
}

/**
 * A plot of the first ten paths asks nothing more of the eleventh. What is not asked is left out,
 * so that a new kind of requirement leaves the keys of old stores as they are.
 */
function askedOf(required: PathRequirements, replicate: number): string {
  const own = {
    ...required,
    paths: replicate < required.paths,
    wholePaths: replicate < required.wholePaths,
  };
  const isAsked = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== false && value !== undefined;
  return keyOf(Object.fromEntries(Object.entries(own).filter(([, value]) => isAsked(value))));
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
      asked: askedOf(required, first),
    }));
  });
}
