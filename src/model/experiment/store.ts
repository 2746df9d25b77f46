/** How much of a study a store holds, and how that is put to a reader. */
import { countOf, formatCount, listOf } from '../core/format';
import type { Notice } from '../core/notice';

interface Share {
  held: number;
  total: number;
}

export interface StoreStatus {
  /** Over all settings. One is held when every method's outcome is. */
  replicates: Share;
  /** One for each method in each replicate. */
  paths: Share;
  /** What the rest should take on one core. */
  secondsLeft: number;
  /** Whether some of the rest is there, but as other plots or measures needed it. */
  isAskedOtherwise: boolean;
  /** The names of parts that are not as they were written. */
  damaged: string[];
}

export function isWhole({ paths }: StoreStatus): boolean {
  return paths.held === paths.total;
}

/** Follows the store's name. */
export function holdsPhrase(status: StoreStatus): string {
  const { replicates, paths } = status;
  const total = countOf(replicates.total, 'replicate');
  if (isWhole(status)) {
    return `holds ${replicates.total > 1 ? 'all' : 'the'} ${total}.`;
  }
  const inFull = `holds ${formatCount(replicates.held)} of ${total}`;
  return paths.held * replicates.total > replicates.held * paths.total
    ? `${inFull} for every method, and ${formatCount(paths.held)} of ${countOf(paths.total, 'path')} in all.`
    : `${inFull}.`;
}

/** Why a run computes more than its user may expect. */
export function storeNotices({ damaged, isAskedOtherwise }: StoreStatus): Notice[] {
  const notices: Notice[] = [];
  if (damaged.length > 0) {
    notices.push({
      code: 'store-damaged',
      message:
        `The store has ${countOf(damaged.length, 'damaged part')}: ${listOf(damaged, 3)}. ` +
        'A run sets such a part aside, and computes again what it needs of it.',
    });
  }
  if (isAskedOtherwise) {
    notices.push({
      code: 'store-asked-otherwise',
      message:
        'Some replicates were stored for plots or measures that ask other things of each path, ' +
        'so a run computes them again. The earlier ones stay in the store.',
    });
  }
  return notices;
}
