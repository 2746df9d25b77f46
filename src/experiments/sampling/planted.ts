/** A user's own table as a design to plant signals in. */
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { type DesignData, loadDesign } from '../../data/dataset';
import { refuseWeights } from '../../data/design/weights';
import { METHODS } from '../methods';
import { mention } from '../../model/core/remedy';
import type { DataSource } from '../../model/data/data-options';
import type { Setting } from '../spec/setting';
import { countOf, listOf } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { withArena } from '../../numerics/arena';
import { centreAndScale, momentsAt } from '../../numerics/moments';
import { Matrix } from '../../numerics/matrix';
import { Unpenalized } from '../../solvers/unpenalized';
import { KeyError, suggestion } from '../spec/issue';
import type { PathRequirements, PlantedTable, PreparedSetting } from '../run/prepared-setting';

export interface Planted {
  path: string;
  n: number;
  table: PlantedTable;
  /** The table as it was read, in its own units. */
  design: DesignData;
  /** For each column of the table, its place among the file's predictors. */
  kept: number[];
  notices: Notice[];
}

const NO_RESPONSE: Notice = {
  code: 'no-response',
  message: `No column was left out as a response. If the table holds one, name it with ${mention('response')}.`,
};

/** Centres the columns that vary, scales them to unit norm, and lists them. */
function standardise(x: Float64Array, n: number, out: Float64Array, monitor: Monitor): number[] {
  return withArena((arena) => {
    const column = arena.dirtyVector(n);
    const kept: number[] = [];
    for (let j = 0; j < x.length / n; j++) {
      monitor();
      column.set(x.subarray(j * n, (j + 1) * n));
      const moments = momentsAt(column.byteOffset, n);
      if (moments.sd > 0) {
        centreAndScale(column.byteOffset, n, moments);
        // A true division: a seed's numbers would change in their last bit with the reciprocal.
        const start = (kept.push(j) - 1) * n;
        const norm = moments.sd * Math.sqrt(n);
        for (let i = 0; i < n; i++) {
          out[start + i] = column[i] / norm;
        }
      }
    }
    return kept;
  });
}

/**
 * Folds the penalties into the columns, as `prepareProblem` does on data: the unpenalised ones are
 * projected out of the others, and each of those is divided by its factor. The columns that can
 * still enter move to the front of `x`. Gives their old positions, and the rank that was taken out.
 */
function foldPenalties(
  x: Float64Array,
  n: number,
  factors: number[],
): { candidates: number[]; freeRank: number } {
  return withArena((arena) => {
    const matrix = new Matrix(arena, n, factors.length, 'dirty');
    factors.forEach((_, j) => matrix.column(j).set(x.subarray(j * n, (j + 1) * n)));
    const all = [...factors.keys()];
    const free = new Unpenalized(
      matrix,
      arena.vector(n),
      all.filter((j) => factors[j] === 0),
    );
    const spanned = new Set(free.spanned);
    const candidates = all.filter(
      (j) => factors[j] > 0 && factors[j] < Infinity && !spanned.has(j),
    );
    candidates.forEach((j, at) =>
      x.set(
        matrix.column(j).map((value) => value / factors[j]),
        at * n,
      ),
    );
    return { candidates, freeRank: free.columns.length };
  });
}

function columnsNotice(code: string, names: string[], say: (list: string) => string): Notice[] {
  return names.length > 0 ? [{ code, message: say(listOf(names)) }] : [];
}

export async function loadPlanted(source: DataSource, monitor: Monitor): Promise<Planted> {
  const design = await loadDesign(source, monitor);
  refuseWeights(
    design,
    'An experiment gives every row the same noise, and its theory counts them alike.',
  );
  const { data, settings, report, notices } = design;
  const { n, names } = data;
  const room = new Float64Array(new SharedArrayBuffer(data.x.byteLength));
  const varying = standardise(data.x, n, room, monitor);
  const factorOf = (j: number): number => settings.penaltyFactors?.[j] ?? 1;
  const { candidates, freeRank } = settings.penaltyFactors
    ? foldPenalties(room, n, varying.map(factorOf))
    : { candidates: [...varying.keys()], freeRank: 0 };

  const kept = candidates.map((at) => varying[at]);
  const x = room.subarray(0, kept.length * n);
  const penaltyFactors = kept.some((j) => factorOf(j) !== 1) ? kept.map(factorOf) : undefined;
  const maxRank = n - 1 - freeRank;
  const digest = createHash('sha256')
    .update(JSON.stringify([n, maxRank, penaltyFactors]))
    .update(x)
    .digest('hex');

  const [isVarying, isKept] = [new Set(varying), new Set(kept)];
  const constant = names.filter((_, j) => !isVarying.has(j));
  const free = names.filter((_, j) => isVarying.has(j) && factorOf(j) === 0);
  const barred = names.filter((_, j) => isVarying.has(j) && factorOf(j) > 0 && !isKept.has(j));
  return {
    path: source.path,
    n,
    table: { x, digest, names: kept.map((j) => names[j]), maxRank, penaltyFactors },
    design,
    kept,
    notices: [
      { code: 'design-read', message: report.description },
      ...notices,
      ...(report.response === null ? [NO_RESPONSE] : []),
      ...columnsNotice(
        'constant-columns',
        constant,
        (list) => `Left out ${countOf(constant.length, 'constant column')}: ${list}.`,
      ),
      ...columnsNotice(
        'unpenalized-columns',
        free,
        (list) => `Always in the model, so never a signal or a discovery: ${list}.`,
      ),
      ...columnsNotice(
        'spanned-columns',
        barred,
        (list) => `Left out, as they can never enter: ${list}.`,
      ),
    ],
  };
}

/** Folding penalties into the columns is right only for some methods. */
function checkPenalties({ n, table }: Planted, { methods, response }: Setting): void {
  for (const [index, { name }] of methods.entries()) {
    const { family, shape } = METHODS[name];
    if (table.maxRank < n - 1 && (family === 'binomial' || response === 'binary')) {
      const message =
        'Unpenalised columns need a linear response and linear methods. Use "exclude" in their place.';
      throw new KeyError(['design', 'unpenalized'], message);
    }
    if (
      table.penaltyFactors &&
      // An external method is given the columns as they are once divided.
      name !== 'external' &&
      (shape === 'sizes' || name === 'adaptive-lasso' || name === 'elastic-net')
    ) {
      const message = `"${name}" cannot take "penaltyFactors" in an experiment. Give it a case without them.`;
      throw new KeyError(['methods', index], message);
    }
  }
}

function namedColumns({ path, kept, design }: Planted, names: string[]): number[] {
  const { variables } = design;
  const places = new Map(kept.map((predictor, column) => [predictor, column]));
  const taken = new Set<number>();
  return names.map((name, index) => {
    const predictor = variables.find(name);
    const column = places.get(predictor ?? -1);
    if (column !== undefined && !taken.has(column)) {
      taken.add(column);
      return column;
    }
    const fault =
      predictor === undefined
        ? `is not a predictor in ${basename(path)}.${suggestion(name, variables.names)}`
        : `is ${column === undefined ? 'constant, or not penalised' : 'already named'}. Pick another column.`;
    throw new KeyError(['signal', 'positions', index], `"${name}" ${fault}`);
  });
}

/** Throws a `KeyError` if the table cannot hold the setting. */
export function preparePlanted(
  planted: Planted,
  setting: Setting,
  requirements: PathRequirements[],
): PreparedSetting {
  checkPenalties(planted, setting);
  const { n, kept, table } = planted;
  const { size, positions } = setting.signal;
  const p = kept.length;
  const file = basename(planted.path);
  const columns = Array.isArray(positions) ? namedColumns(planted, positions) : undefined;

  const least = 'k' in size ? size.k : 1;
  if (least > p) {
    const message = `${file} has ${countOf(p, 'usable column')}, too few for ${countOf(least, 'signal')}.`;
    throw new KeyError(['signal', 'k'], message);
  }
  if (setting.folds > n && requirements.some(({ crossValidation }) => crossValidation)) {
    throw new KeyError(
      ['folds'],
      `${file} has ${countOf(n, 'row')}, so "folds" must be at most ${n}.`,
    );
  }
  return { n, p, variance: 1 / n, setting, requirements, columns, table };
}
