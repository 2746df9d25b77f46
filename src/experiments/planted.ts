/** A user's own table as a design to plant signals in. */
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { loadDesign } from '../data/dataset';
import type { NameIndex } from '../data/names';
import type { DataSource } from '../model/data-options';
import type { Setting } from '../model/experiment-setting';
import { countOf, listOf } from '../model/format';
import type { Monitor } from '../model/monitor';
import type { Notice } from '../model/notice';
import { withArena } from '../numerics/arena';
import { momentsAt } from '../numerics/moments';
import { KeyError, suggestion } from './issue';
import type { Needs, PlantedTable, Task } from './task';

export interface Planted {
  path: string;
  n: number;
  table: PlantedTable;
  variables: NameIndex;
  /** For each column of the table, its place among the file's predictors. */
  kept: number[];
  notices: Notice[];
}

/** Centres the columns that vary, scales them to unit norm, and lists them. */
function standardise(x: Float64Array, n: number, out: Float64Array, monitor: Monitor): number[] {
  return withArena((arena) => {
    const column = arena.dirtyVector(n);
    const kept: number[] = [];
    for (let j = 0; j < x.length / n; j++) {
      monitor();
      column.set(x.subarray(j * n, (j + 1) * n));
      const { mean, meanRest, sd } = momentsAt(column.byteOffset, n);
      if (sd > 0) {
        const start = (kept.push(j) - 1) * n;
        const norm = sd * Math.sqrt(n);
        for (let i = 0; i < n; i++) {
          out[start + i] = (column[i] - mean - meanRest) / norm;
        }
      }
    }
    return kept;
  });
}

export async function loadPlanted(source: DataSource, monitor: Monitor): Promise<Planted> {
  const { data, variables, report, notices: readNotices } = await loadDesign(source, monitor);
  const { n, names } = data;
  const room = new Float64Array(new SharedArrayBuffer(data.x.byteLength));
  const kept = standardise(data.x, n, room, monitor);
  const x = room.subarray(0, kept.length * n);
  const digest = createHash('sha256').update(`${n}\n`).update(x).digest('hex');

  const notices = [{ code: 'design-read', message: report.description }, ...readNotices];
  const varying = new Set(kept);
  const constant = names.filter((_, j) => !varying.has(j));
  if (constant.length > 0) {
    const message = `Left out ${countOf(constant.length, 'constant column')}: ${listOf(constant)}.`;
    notices.push({ code: 'constant-columns', message });
  }
  const table = { x, digest, names: kept.map((j) => names[j]) };
  return { path: source.path, n, table, variables, kept, notices };
}

function namedColumns({ path, kept, variables }: Planted, names: string[]): number[] {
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
        : `is ${column === undefined ? 'constant' : 'already named'}. Pick another column.`;
    throw new KeyError(['signal', 'positions', index], `"${name}" ${fault}`);
  });
}

/** Throws a `KeyError` if the table cannot hold the setting. */
export function plantedTask(planted: Planted, setting: Setting, needs: Needs[]): Task {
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
  if (setting.folds > n && needs.some(({ crossValidation }) => crossValidation)) {
    throw new KeyError(
      ['folds'],
      `${file} has ${countOf(n, 'row')}, so "folds" must be at most ${n}.`,
    );
  }
  return { n, p, variance: 1 / n, setting, needs, columns, table };
}
