import type { DesignData } from '../../data/dataset';
import { thetaFigure } from '../../figures/checks/columns';
import type { IrrepresentableResult } from '../../model/checks/check-results';
import { formatCount, formatNumber, formatPercent, listOf } from '../../model/core/format';
import { type Report, type ReportTable, reportTable } from '../../model/core/report';
import { conditionSubject, supportFacts } from './support';

/** With enough digits to show which side of 1 it is on. */
function formatTheta({ thetaMax, borderline }: IrrepresentableResult): string {
  const short = formatNumber(thetaMax);
  return short === '1' && !borderline ? formatNumber(thetaMax, 11) : short;
}

function headline(result: IrrepresentableResult): string {
  const { holds, borderline, unique, worstCase } = result;
  const subject = conditionSubject('irrepresentable', result);
  const value = `(${worstCase ? 'worst-case ' : ''}‖θ‖∞ = ${formatTheta(result)})`;
  const offenders = listOf(
    result.offenders.map(({ name }) => name),
    3,
  );
  if (!holds) {
    const [which, those] = worstCase ? [' for some signs', 'those'] : ['', 'these'];
    return (
      `${subject} fails${which} ${value}: because of ${offenders}, the Lasso recovers ${those} ` +
      'signs at no λ without noise.'
    );
  }
  if (borderline) {
    const only = unique ? 'and is the only one' : 'but need not be the only one';
    return (
      `${subject} is borderline ${value}, with ${offenders} at the limit: without noise a ` +
      `solution with the right signs exists, ${only}.`
    );
  }
  return (
    `${subject} holds${worstCase ? ' for all signs' : ''} ${value}: without noise, the Lasso ` +
    'recovers the signs at every small enough λ.'
  );
}

function recoveryFacts({
  recoveryLambda,
  recovery,
  holds,
}: IrrepresentableResult): Report['facts'] {
  const facts: Report['facts'] = [];
  if (recoveryLambda) {
    const { exact, sufficient } = recoveryLambda;
    facts.push(
      ['Recovery without noise', `exactly when λ < ${formatNumber(exact)} (mean scale)`],
      ["Theorem 1's sufficient limit", `λ < ${formatNumber(sufficient)} (mean scale)`],
    );
  } else if (holds) {
    facts.push(['Limits on λ', 'they need the sizes of the true coefficients']);
  }
  if (recovery) {
    const { sigma, share, se, replicates, seed } = recovery;
    facts.push([
      `Recovery with σ = ${formatNumber(sigma)}`,
      `${formatPercent(share)} of ${formatCount(replicates)} simulated paths pass through the true ` +
        `signs (standard error ${formatPercent(se)}, seed ${seed})`,
    ]);
  }
  return facts;
}

function thetaTable({ theta, offenders, worstCase }: IrrepresentableResult): ReportTable {
  const explanations = new Map(
    offenders.map(({ name, representedBy }) => [
      name,
      representedBy.map((term) => `${term.name} (${formatNumber(term.share, 3)})`).join(', '),
    ]),
  );
  return reportTable(
    {
      id: 'theta',
      title: 'Columns outside the support, the largest |θ| first',
      columns: ['Column', worstCase ? 'Worst |θ|' : 'θ', 'Represented by (share of θ)'],
    },
    Object.entries(theta).sort((a, b) => Math.abs(b[1]) - Math.abs(a[1])),
    ([name, value]) => [name, value, explanations.get(name) ?? ''],
  );
}

export function irrepresentableReport(result: IrrepresentableResult, design: DesignData): Report {
  const { holds, borderline, worstCase } = result;
  const undecided = borderline || (worstCase && !holds);
  return {
    title: 'Irrepresentable condition',
    subject: design.report.description,
    tone: undecided ? 'warning' : holds ? 'good' : 'bad',
    headline: headline(result),
    notices: result.notices,
    facts: [...supportFacts(result, design), ...recoveryFacts(result)],
    figures: [thetaFigure(result, design.data.names)],
    tables: [thetaTable(result)],
    footnote:
      "θ is the signs times a column's coefficients in its regression on the support, on the " +
      'columns as solved (Shah 2012, Theorem 1).' +
      (worstCase ? ' No signs were given, so each θ is the worst case over all signs.' : ''),
  };
}
