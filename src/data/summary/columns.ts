/** The statistics and histogram of one column. */
import type { ColumnSummary } from '../../model/data/dataset';
import { type Assignment, isPredictor } from '../roles/role';
import type { Column } from '../table/table';
import { normalise } from './scaling';

const BINS = 12;

function levelCounts({ cells, levels = [] }: Column): number[] {
  const counts = new Map(levels.map((level) => [level, 0]));
  for (let row = 0; row < cells.length && counts.size > 0; row++) {
    const count = counts.get(cells.text(row));
    if (count !== undefined) {
      counts.set(cells.text(row), count + 1);
    }
  }
  return [...counts.values()];
}

function histogramOf(values: Float64Array, min: number, max: number): number[] {
  const counts = new Array<number>(BINS).fill(0);
  const scale = max > min ? BINS / (max - min) : 0;
  for (let i = 0; i < values.length; i++) {
    counts[Math.min(BINS - 1, Math.floor((values[i] - min) * scale))]++;
  }
  return counts;
}

/** `scratch` is an arena's vector with an entry for each row. */
export function summariseColumn(
  column: Column,
  { role, reason, question }: Assignment,
  scratch: Float64Array,
): ColumnSummary {
  const { name, kind, missing, levels, cells, conversion, fault } = column;
  const doubtful =
    question !== undefined ||
    (fault !== undefined && (role === 'response' || isPredictor({ role, reason })));
  const summary = {
    name,
    kind,
    role,
    reason: conversion ? `${reason}; ${conversion}` : reason,
    doubtful,
    missing,
    mean: null,
    sd: null,
    min: null,
    max: null,
  };
  if (kind === 'factor' || kind === 'label') {
    return { ...summary, histogram: levelCounts(column), levels };
  }
  let values = cells.read(undefined, scratch);
  if (missing > 0) {
    const present = values.filter((value) => !Number.isNaN(value));
    values = scratch.subarray(0, present.length);
    values.set(present);
  }
  const count = values.length;
  if (count === 0) {
    return { ...summary, histogram: [] };
  }
  const { min, max, unit, mean, meanRest, sd } = normalise(values);
  return {
    ...summary,
    mean: (mean + meanRest) * unit,
    sd: count > 1 ? Math.min(Number.MAX_VALUE, sd * Math.sqrt(count / (count - 1)) * unit) : null,
    min,
    max,
    histogram: histogramOf(values, min / unit, max / unit),
  };
}
