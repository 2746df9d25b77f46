/**
 * E‖Xβ‖²/n, exactly, over the draws of both X and β. With Σ = E XᵀX/n it is E βᵀΣβ, so it counts the
 * correlations between signals, and it depends on no seed. A fixed signal-to-noise ratio rests on it.
 */
import { columnsByGroup } from '../../model/core/groups';
import { countedGroups, type PlantedTable, type PreparedSetting } from '../run/prepared-setting';
import type { Signal, SimulatedDesign } from '../spec/setting';

/**
 * Takes the entries b_j of a vector by rising j. For each it gives Σ_jj, and the sum of Σ_ij·b_i
 * over the entries before it.
 */
type CovarianceScan = (j: number, value: number) => { own: number; earlier: number };

function simulatedScan(design: SimulatedDesign): CovarianceScan {
  const rho = 'rho' in design ? design.rho : 0;
  const blockOf = (j: number): number =>
    design.kind === 'block' ? Math.floor(j / design.blockSize) : 0;
  let last = 0;
  let sum = 0;
  return (j, value) => {
    if (design.kind === 'ar1') {
      for (; last < j && sum !== 0; last++) {
        sum *= rho;
      }
    } else if (blockOf(j) !== blockOf(last)) {
      sum = 0;
    }
    const earlier = design.kind === 'ar1' ? sum : rho * sum;
    sum += value;
    last = j;
    return { own: design.variance, earlier: design.variance * earlier };
  };
}

function tableScan({ x, penaltyFactors }: PlantedTable, n: number): CovarianceScan {
  const sum = new Float64Array(n);
  return (j, value) => {
    const factor = penaltyFactors?.[j] ?? 1;
    let own = 0;
    let earlier = 0;
    for (let i = 0; i < n; i++) {
      const entry = factor * x[j * n + i];
      own += entry * entry;
      earlier += entry * sum[i];
      sum[i] += value * entry;
    }
    return { own: own / n, earlier: earlier / n };
  };
}

/** E β_j² of a signal, and E β_iβ_j of two. */
function effectMoments({ effects, values, signs }: Signal): { square: number; product: number } {
  const mean = effects.reduce((sum, { value, weight }) => sum + weight * value, 0);
  const square = effects.reduce((sum, { value, weight }) => sum + weight * value * value, 0);
  // Given values are dealt out without replacement, where effects are drawn independently.
  const k = values?.length ?? 0;
  const product = k > 1 ? (k * mean * mean - square) / (k - 1) : mean * mean;
  return { square, product: signs === 'random' ? 0 : product };
}

/** P(K > j) for j = 0, …, p − 1, where K is binomial. */
function binomialTails(p: number, chance: number): Float64Array {
  const tails = new Float64Array(p);
  let tail = 0;
  let logMass = p * Math.log(chance);
  for (let count = p; count > 0; count--) {
    tail += Math.exp(logMass);
    tails[count - 1] = tail;
    logMass += Math.log((count * (1 - chance)) / ((p - count + 1) * chance));
  }
  return tails;
}

/** The chances that column j is a signal, and that it and any one earlier column both are. */
type Chances = (j: number) => { alone: number; paired: number };

function chancesOf({ size, positions }: Signal, p: number): Chances {
  if (positions === 'first') {
    const tails = 'epsilon' in size ? binomialTails(p, size.epsilon) : undefined;
    return (j) => {
      const chance = 'k' in size ? Number(j < size.k) : (tails?.[j] ?? 0);
      return { alone: chance, paired: chance };
    };
  }
  const alone = 'k' in size ? size.k / p : size.epsilon;
  const paired = alone * ('k' in size ? (size.k - 1) / Math.max(1, p - 1) : size.epsilon);
  return () => ({ alone, paired });
}

export function expectedSignalVariance(prepared: PreparedSetting): number {
  const { n, p, setting, columns, table } = prepared;
  const { design, signal } = setting;
  const newScan = (): CovarianceScan =>
    design.kind === 'file' ? tableScan(table as PlantedTable, n) : simulatedScan(design);
  const scan = newScan();
  const groupOf = countedGroups(prepared);
  const { square, product } = effectMoments(signal);
  let total = 0;

  if (columns && signal.values) {
    const { values, signs } = signal;
    columns.forEach((j, k) => {
      const { own, earlier } = scan(j, values[k]);
      total += values[k] * (values[k] * own + (signs === 'random' ? 0 : 2 * earlier));
    });
  } else if (columns) {
    for (const j of Int32Array.from(columns).sort()) {
      const { own, earlier } = scan(j, 1);
      total += square * own + 2 * product * earlier;
    }
  } else if (groupOf) {
    // Two columns of one group are both signals as often as either is.
    const groups = columnsByGroup(groupOf);
    const chances = chancesOf(signal, groups.length);
    groups.forEach((members, group) => {
      const { alone, paired } = chances(group);
      const scanWithin = newScan();
      for (const j of members) {
        const { own, earlier } = scan(j, 1);
        const within = scanWithin(j, 1).earlier;
        total +=
          alone * square * own + 2 * product * (paired * (earlier - within) + alone * within);
      }
    });
  } else {
    const chances = chancesOf(signal, p);
    for (let j = 0; j < p; j++) {
      const { own, earlier } = scan(j, 1);
      const { alone, paired } = chances(j);
      total += alone * square * own + 2 * paired * product * earlier;
    }
  }
  return total;
}
