/** The models of a path at a stated TPP or FDP. Paths need not be monotone, and may end early. */
import type { Cut, Measures } from '../../model/experiment/result';
import { measuresAt, type Place } from '../measures/quantities';
import type { PathCounts } from './path-counts';

/** So that 0.07 × 100 is 7 signals, not 8. */
const ROUNDING = 1e-9;

/** The fewest signals, out of k, that give this TPP. */
export function signalsFor(tpp: number, k: number): number {
  return Math.max(1, Math.ceil(tpp * k - ROUNDING));
}

function isWithin(fdp: number, found: number, size: number): boolean {
  return size - found <= fdp * size + ROUNDING;
}

/** Follows one place as the path's intervals are counted. */
export interface PlaceReader {
  /** Is told of each interval in turn. */
  see(found: number, size: number): void;
  /** Whether no later interval can change its answer. */
  readonly isSettled: boolean;
  /** With `isCut`, the rest of the path is unknown. */
  read(isCut: boolean): { measures: Measures; bounds: Cut['bounds'] };
}

/** The first model with at least this TPP. A whole path that never has one gives no number. */
function tppReader(place: Place, { k, p }: PathCounts): PlaceReader {
  const wanted = signalsFor(place.value, k);
  let first: { fdp: number; false: number } | undefined;
  return {
    see(found, size) {
      if (!first && found >= wanted) {
        first = { fdp: (size - found) / size, false: size - found };
      }
    },
    get isSettled() {
      return first !== undefined || k === 0;
    },
    read(isCut) {
      const nulls = p - k;
      const open = {
        fdp: [0, nulls / (nulls + wanted)],
        false: [0, nulls],
      } satisfies Cut['bounds'];
      return {
        measures: measuresAt<number | null>(place, first ?? { fdp: null, false: null }),
        bounds: isCut && !this.isSettled ? measuresAt(place, open) : {},
      };
    },
  };
}

/** The most signals in any model with at most this FDP. The empty model is always one. */
function fdpReader(place: Place, { k }: PathCounts, onlyGrows: boolean): PlaceReader {
  let most = 0;
  let isTooLarge = false;
  return {
    see(found, size) {
      if (isWithin(place.value, found, size)) {
        most = Math.max(most, found);
      }
      // Even with every signal, a model of this size would have too many false discoveries.
      isTooLarge = onlyGrows && !isWithin(place.value, k, size);
    },
    get isSettled() {
      return most === k || isTooLarge;
    },
    read(isCut) {
      const tpp = most / Math.max(k, 1);
      if (!isCut || this.isSettled) {
        return { measures: measuresAt(place, { tpp, true: most }), bounds: {} };
      }
      const open = { tpp: [tpp, 1], true: [most, k] } satisfies Cut['bounds'];
      return {
        measures: measuresAt(place, { tpp: null, true: null }),
        bounds: measuresAt(place, open),
      };
    },
  };
}

/** `onlyGrows`: each of the path's models is larger than the one before. */
export function placeReaders(
  places: readonly Place[],
  counts: PathCounts,
  onlyGrows: boolean,
): PlaceReader[] {
  return [
    ...places.filter(({ at }) => at === 'Tpp').map((place) => tppReader(place, counts)),
    ...places.filter(({ at }) => at === 'Fdp').map((place) => fdpReader(place, counts, onlyGrows)),
  ];
}
