/** Codes factors as another tool's fit did, which its names tell: by another baseline, or by none. */
import type { PenalizedData } from '../../checks/kkt/convention';
import type { ForeignFit } from '../../checks/kkt/rounding';
import { listOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { Dataset, DesignData } from '../dataset';
import { indicatorAliases } from '../design/coding';
import { NameIndex } from '../names';

/** A factor, or a logical column, and the columns of the design that indicate its levels. */
interface Factor {
  name: string;
  /** The first is the design's baseline. */
  levels: string[];
  /** Parallel to `levels`. The baseline has a number past the design's last column. */
  columns: number[];
}

export interface CodedFits extends PenalizedData {
  fits: ForeignFit[];
  notices: Notice[];
}

/** The design's variables, and after them an indicator of each factor's baseline. */
export class FitVariables {
  private readonly factors: Factor[];
  private readonly baselines: NameIndex;

  constructor(private readonly design: DesignData) {
    const { p } = design.data;
    this.factors = design.terms
      .filter(({ column, levels }) => levels !== undefined || column.kind === 'logical')
      .map(({ column, first, levels = ['FALSE', 'TRUE'] }, k) => ({
        name: column.name,
        levels,
        columns: levels.map((_, level) => (level === 0 ? p + k : first + level - 1)),
      }));
    const names = this.factors.map(({ name, levels }) => name + levels[0]);
    const aliases = this.factors.map(({ name, levels: [level] }) => [
      ...indicatorAliases(name, level),
      ...(level === 'FALSE' ? indicatorAliases(name, 'False') : []),
    ]);
    this.baselines = new NameIndex(names, new Map(aliases.entries()));
  }

  find(label: string): number | undefined {
    const column = this.design.variables.find(label);
    const baseline = column === undefined ? this.baselines.find(label) : undefined;
    return baseline === undefined ? column : this.design.data.p + baseline;
  }

  /** The data and the fits in the coding that has the `named` columns. */
  recode({ data, settings }: Dataset, fits: ForeignFit[], named: ReadonlySet<number>): CodedFits {
    const { penaltyFactors } = settings;
    const changed = this.factors.filter(({ columns }) => named.has(columns[0]));
    if (changed.length === 0) {
      return { data, penaltyFactors, fits, notices: [] };
    }
    const { n, p } = data;
    const baselines = changed.map((factor) => baselineOf(factor, named));
    const dropped = new Set(changed.map(({ columns }, k) => columns[baselines[k]]));
    const kept = [...data.names.keys()].filter((j) => !dropped.has(j));
    const columnOf = (j: number): Float64Array => data.x.subarray(j * n, (j + 1) * n);

    const x = new Float64Array(n * (kept.length + changed.length));
    kept.forEach((j, at) => x.set(columnOf(j), at * n));
    changed.forEach(({ columns }, k) => {
      const indicator = x.subarray((kept.length + k) * n, (kept.length + k + 1) * n).fill(1);
      for (const j of columns.slice(1)) {
        columnOf(j).forEach((value, i) => (indicator[i] -= value));
      }
    });

    const order = [...kept, ...changed.map(({ columns }) => columns[0])];
    const places = new Map(order.map((j, at) => [j, at]));
    const names = order.map((j) => data.names[j] ?? this.baselines.names[j - p]);
    // The new indicator is penalised like the factor's others.
    const siblings = [...kept, ...changed.map(({ columns }) => columns[1])];
    return {
      data: { ...data, p: order.length, x, names },
      penaltyFactors: penaltyFactors && siblings.map((j) => penaltyFactors[j] ?? 1),
      fits: fits.map(({ coefficients: { columns, values }, ...fit }) => ({
        ...fit,
        coefficients: { columns: columns.map((j) => places.get(j) ?? j), values },
      })),
      notices: [codingNotice(changed, baselines)],
    };
  }
}

/** The level that the fit does not name: the first in R's order if several, and −1 if none. */
function baselineOf({ levels, columns }: Factor, named: ReadonlySet<number>): number {
  const unnamed = levels.filter((_, level) => !named.has(columns[level]));
  return levels.indexOf(unnamed.sort((a, b) => a.localeCompare(b, 'en'))[0]);
}

function codingNotice(factors: Factor[], baselines: number[]): Notice {
  const codings = factors.map(({ name, levels }, k) =>
    baselines[k] < 0
      ? `${quoted(name)} with a column for every level`
      : `${quoted(name)} with the baseline ${quoted(levels[baselines[k]])}`,
  );
  const message = `For this check, factors are coded as the fit's names show: ${listOf(codings)}.`;
  return { code: 'fit-coding', message };
}
