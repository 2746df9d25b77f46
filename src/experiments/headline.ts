/** An experiment's answer in one sentence. */
import { countOf, formatCount, formatNumber, formatPercent, listOf } from '../model/format';
import { namesOf, type Finding } from './findings';
import { summaryOf } from './tally';
import { plain } from './wording';

const THEORY_ALONE =
  'With a large independent Gaussian design, no point of the Lasso path lies below the boundary q*.';

function soleHeadline({ run, setting, method, label }: Finding): string {
  const { size } = setting.signal;
  if ('k' in size && size.k === 0) {
    return 'There are no signals, so every discovery is false.';
  }
  const who = method.name === 'lasso' ? 'the Lasso' : label;
  const first = summaryOf(run, 'signalsBeforeFirstFalse');
  const full = summaryOf(run, 'fdpAtFullPower');
  const signals = 'k' in size ? `of ${countOf(size.k, 'signal')}` : 'signals';
  const clauses = [
    first
      ? `finds ${formatNumber(Number(first.mean.toFixed(1)), 8)} ${signals} before any false discovery`
      : 'makes no false discovery',
  ];
  if (full) {
    const among =
      full.count < run.replicates ? ` in the ${formatCount(full.count)} where it does` : '';
    clauses.push(`has an FDP of ${formatPercent(full.mean)} on finding them all${among}`);
  } else if (run.toFullPower) {
    clauses.push('never finds them all');
  }
  const scope =
    run.replicates > 1
      ? `On average over ${formatCount(run.replicates)} replicates`
      : 'In one replicate';
  return `${scope}, ${who} ${clauses.join(', and ')}.`;
}

/** The least and the greatest mean of a measure, if `all` replicates or `any` have it. */
function rangeHeadline(
  findings: Finding[],
  measure: string,
  subject: string,
  format: (mean: number) => string,
  least: 'all' | 'any',
): string | undefined {
  const names = namesOf(findings);
  const means = findings.flatMap(({ run }, at) => {
    const summary = summaryOf(run, measure);
    const counts = summary && (least === 'any' || summary.count === run.replicates);
    return counts ? [{ mean: summary.mean, name: plain(names[at]) }] : [];
  });
  if (means.length === 0 || (least === 'all' && means.length < findings.length)) {
    return undefined;
  }
  means.sort((a, b) => a.mean - b.mean);
  const [low, high] = [means[0], means[means.length - 1]];
  return format(low.mean) === format(high.mean)
    ? `${subject} is ${format(low.mean)} throughout.`
    : `${subject} runs from ${format(low.mean)} (${low.name}) to ${format(high.mean)} (${high.name}).`;
}

/** When methods in one setting differ this sharply, it is the main thing to say. */
function recoveryHeadline(findings: Finding[]): string | undefined {
  const rates = findings.map(({ run }) => summaryOf(run, 'perfectRecovery')?.mean ?? NaN);
  const labelsAt = (rate: number): string[] =>
    findings.filter((_, at) => rates[at] === rate).map(({ label }) => label);
  const [always, never] = [labelsAt(1), labelsAt(0)];
  const comparable = findings.every(({ setting }) => setting === findings[0].setting);
  const replicates = countOf(findings[0].run.replicates, 'replicate');
  return comparable && always.length > 0 && never.length > 0
    ? `Over ${replicates}, the path passes through exactly the true variables every time for ${listOf(always)}, and never for ${listOf(never)}.`
    : undefined;
}

/** From the findings that have a result so far. */
export function headline(findings: Finding[]): string {
  if (findings.length === 0) {
    return THEORY_ALONE;
  }
  const started = findings.filter(({ run }) => run.records.signalsBeforeFirstFalse);
  if (started.length <= 1) {
    return started.length === 1 ? soleHeadline(started[0]) : 'No replicate has a result yet.';
  }
  const mean = started.some(({ run }) => run.replicates > 1) ? 'mean ' : '';
  const pursued = started.flatMap(({ run }) => summaryOf(run, 'basisPursuit') ?? []);
  if (pursued.length === started.length) {
    const mostly = pursued.filter((summary) => summary.mean > 0.5).length;
    return `Basis pursuit recovers the signal more often than not in ${mostly} of ${pursued.length} settings.`;
  }
  const before = `The ${mean}number of signals found before any false discovery`;
  return (
    recoveryHeadline(started) ??
    rangeHeadline(
      started,
      'fdpAtFullPower',
      `The ${mean}FDP on finding every signal`,
      formatPercent,
      'all',
    ) ??
    rangeHeadline(started, 'signalsBeforeFirstFalse', before, (value) => value.toFixed(1), 'any') ??
    'No method made a false discovery or found every signal.'
  );
}
