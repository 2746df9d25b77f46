import type { DesignData } from '../../data/dataset';
import { directionFigure } from '../../figures/checks/columns';
import { errorRows, errorsFigure } from '../../figures/checks/summaries';
import {
  type CompatibilityResult,
  THEOREM_CONE,
  type TheoremResult,
} from '../../model/checks/check-results';
import { formatCount, formatNumber, formatPercent } from '../../model/core/format';
import { type Report, type ReportTable, reportTable } from '../../model/core/report';
import { power } from '../../model/core/power';
import { conditionSubject, supportFacts } from './support';

/** To four digits, rounded away from what is proved so that it stays true. */
function formatBound(value: number, round: (value: number) => number): string {
  const unit = power(10, Math.floor(Math.log10(value)) - 3);
  return formatNumber(value === 0 ? 0 : round(value / unit) * unit);
}

function describePhi({ lower, upper }: CompatibilityResult['phiSquared']): string {
  return upper - lower <= 1e-5 * upper
    ? `φ² = ${formatNumber(upper)}`
    : `${formatBound(lower, Math.floor)} ≤ φ² ≤ ${formatBound(upper, Math.ceil)}`;
}

function headline(result: CompatibilityResult): string {
  const { holds, phiSquared, cone } = result;
  const subject = conditionSubject('compatibility', result);
  const value = `${describePhi(phiSquared)} with the cone constant ${formatNumber(cone)}`;
  if (holds === null) {
    return `${subject} is undecided: all that is proved is ${value}.`;
  }
  return holds
    ? `${subject} holds: ${value}.`
    : `${subject} fails: ${value}, as other columns can cancel a combination of the support.`;
}

function describeBound({ bound, probability, vacuous, A, phiSquared }: TheoremResult): string {
  if (bound === null) {
    return `none, because φ² ${phiSquared.upper === 0 ? '= 0' : 'is not proved positive'}`;
  }
  const claim = `‖X(β̂ − β)‖²/n + λ‖β̂ − β‖₁ ≤ ${formatNumber(bound)}`;
  if (vacuous) {
    const remedy = A <= 2 * Math.SQRT2 ? 'A must exceed 2√2 ≈ 2.83' : 'it needs a larger A or p';
    return `${claim}, but this is vacuous: the probability given for it is not above 0 (${remedy})`;
  }
  const least = Math.min(0.9999, probability ?? 0);
  return `${claim}, with probability at least ${formatBound(least, Math.floor)}`;
}

function theoremFacts(theorem: TheoremResult): Report['facts'] {
  const { sigma, A, lambda, simulated, phiSquared } = theorem;
  const facts: Report['facts'] = [
    [
      "Theorem 2's setting",
      `σ = ${formatNumber(sigma)}, A = ${formatNumber(A)}, ${describePhi(phiSquared)} ` +
        `(cone constant ${THEOREM_CONE}, columns with ‖x‖² = n)`,
    ],
    ["Theorem 2's λ", `${formatNumber(lambda)} (mean scale)`],
    ["Theorem 2's bound", describeBound(theorem)],
  ];
  if (simulated) {
    const { combined, withinBound, replicates, seed } = simulated;
    const within = withinBound === null ? '' : `; ${formatPercent(withinBound)} within the bound`;
    facts.push([
      'The same sum, simulated',
      `${formatNumber(combined.mean)} on average over ${formatCount(replicates)} responses ` +
        `(standard error ${formatNumber(combined.se, 2)}, seed ${seed})${within}`,
    ]);
  }
  return facts;
}

function errorTable(theorem: TheoremResult): ReportTable {
  const kinds = [
    ['prediction', 'Prediction, ‖X(β̂ − β)‖²/n'],
    ['l1', 'Estimation, ‖β̂ − β‖₁'],
  ] as const;
  return reportTable(
    {
      id: 'errors',
      title: 'Errors: least squares on the true support (2.4, 2.5), the Lasso, and Theorem 2',
      columns: ['Error', 'Oracle', 'Lasso, simulated', 'Standard error', 'Bound'],
    },
    kinds,
    ([kind, label]) => {
      const [oracle, lasso, bound] = errorRows(theorem, kind).map(([, value]) => value ?? 'none');
      return [label, oracle, lasso, theorem.simulated?.[kind].se ?? 'none', bound];
    },
  );
}

function directionTable({ direction, support }: CompatibilityResult): ReportTable {
  const inside = new Set(support);
  return reportTable(
    {
      id: 'direction',
      title: 'The weakest direction b, the largest entries first',
      columns: ['Column', 'b', 'Role'],
    },
    Object.entries(direction).sort((a, b) => Math.abs(b[1]) - Math.abs(a[1])),
    ([name, value]) => [name, value, inside.has(name) ? 'support' : 'other'],
  );
}

export function compatibilityReport(result: CompatibilityResult, design: DesignData): Report {
  const { holds, theorem, direction, support } = result;
  return {
    title: 'Compatibility condition',
    subject: design.report.description,
    tone: holds === null ? 'warning' : holds ? 'good' : 'bad',
    headline: headline(result),
    notices: result.notices,
    facts: [
      ...supportFacts({ ...result, signs: null }, design),
      ...(theorem ? theoremFacts(theorem) : []),
    ],
    figures: [
      directionFigure(direction, support, design.data.names),
      ...(theorem ? [errorsFigure(theorem)] : []),
    ],
    tables: [...(theorem ? [errorTable(theorem)] : []), directionTable(result)],
    footnote:
      'φ² is the least s‖Xb‖²/(n‖b_S‖₁²) over the cone, on the columns as solved (Shah 2012, 2.6). ' +
      'Its lower bound is proved by duality, and the direction shown attains its upper bound.',
  };
}
