/** An experiment's answer in one sentence. */
import { countOf, formatCount, formatPercent, listOf } from '../../model/core/format';
import type { Run } from '../../model/experiment/result';
import { namesOf, priorModelOf, type Finding } from '../../experiments/results/findings';
import { fullPowerCounts, meanOf, summaryOf } from '../../experiments/results/summary';
import { countsGroups } from '../../experiments/spec/setting';
import { plain } from '../../model/figure/label';
import { criticalEpsilon } from '../../theory/phase-transition';
import { rangeClause } from './ranges';
import { formatValue } from './wording';

const NO_RESULT = 'No replicate has a result yet.';

/** The FDP at full power if every replicate has one, and otherwise how many get there. */
function fullPowerClause(run: Run): string[] {
  const { reached, never, cutShort } = fullPowerCounts(run);
  const fdp = summaryOf(run, 'fdpAtFullPower');
  if (cutShort > 0) {
    return [`is cut short of finding them all in ${countOf(cutShort, 'replicate')}`];
  }
  if (never > 0) {
    return [
      reached > 0 ? `finds them all in only ${formatCount(reached)}` : 'never finds them all',
    ];
  }
  return fdp ? [`has an FDP of ${formatPercent(fdp.mean)} on finding them all`] : [];
}

function soleHeadline({ run, setting, method, label }: Finding): string {
  const { size } = setting.signal;
  if ('k' in size && size.k === 0) {
    return 'There are no signals, so every discovery is false.';
  }
  const who = method.name === 'lasso' && method.label === undefined ? 'the Lasso' : label;
  const first = summaryOf(run, 'signalsBeforeFirstFalse');
  if (!first) {
    return NO_RESULT;
  }
  const signals = 'k' in size ? `of ${countOf(size.k, 'signal')}` : 'signals';
  const found = `${first.bound ? 'at least ' : ''}${Number(first.mean.toFixed(1))}`;
  const clauses = [`finds ${found} ${signals} before any false discovery`, ...fullPowerClause(run)];
  const scope =
    first.count > 1 ? `On average over ${formatCount(first.count)} replicates` : 'In one replicate';
  const applies = first.conditional ? ` (of ${formatCount(run.replicates)}) where it applies` : '';
  return `${scope}${applies}, ${who} ${clauses.join(', and ')}.`;
}

/** Runs that were cut short are set apart from the range, each with its bound. */
function firstFalseHeadline(findings: Finding[], mean: string): string {
  const measure = 'signalsBeforeFirstFalse';
  const names = namesOf(findings).map(plain);
  const bounds = findings.flatMap(({ run }, at) => {
    const { bound, conditional } = summaryOf(run, measure) ?? {};
    return bound && !conditional
      ? [`at least ${formatValue(bound.atLeast, 'count')} for ${names[at]}`]
      : [];
  });
  const clauses = [
    rangeClause(findings, measure, 'count'),
    bounds.length > 0 &&
      `is ${listOf(bounds, 3)}, which ${bounds.length > 1 ? 'were' : 'was'} cut short`,
  ].filter(Boolean);
  return clauses.length > 0
    ? `The ${mean}number of signals found before any false discovery ${clauses.join(', and ')}.`
    : 'No method applies to every replicate, so their means do not compare.';
}

/** When methods in one setting differ this sharply, it is the main thing to say. */
function recoveryHeadline(findings: Finding[]): string | undefined {
  const rates = findings.map(({ run }) => meanOf(run, 'perfectRecovery') ?? NaN);
  const labelsAt = (rate: number): string[] =>
    findings.filter((_, at) => rates[at] === rate).map(({ label }) => label);
  const [always, never] = [labelsAt(1), labelsAt(0)];
  const comparable = findings.every(({ setting }) => setting === findings[0].setting);
  const replicates = countOf(findings[0].run.replicates, 'replicate');
  return comparable && always.length > 0 && never.length > 0
    ? `Over ${replicates}, the path passes through exactly the true ${countsGroups(findings[0].setting.signal) ? 'groups' : 'variables'} every time for ${listOf(always)}, and never for ${listOf(never)}.`
    : undefined;
}

/** What the procedures' own lists achieve, which is what they are compared for. */
function procedureHeadline(findings: Finding[]): string | undefined {
  const listed = findings.filter(({ run }) => meanOf(run, 'selectedFdp') !== undefined);
  if (listed.length === 0) {
    return undefined;
  }
  const levels = new Set(listed.map(({ method }) => ('fdr' in method ? method.fdr : NaN)));
  const targets =
    levels.size === 1
      ? `At a target FDR of ${formatPercent([...levels][0])}`
      : 'At their target FDRs';
  // An external method's list aims at no level that is known here.
  const aim = levels.has(NaN) ? 'Among the selected variables' : targets;
  // The runs' names hold only what differs between them.
  const [{ label }] = listed;
  const isOneMethod = listed.length > 1 && listed.every((finding) => finding.label === label);
  const whose = isOneMethod ? ` of ${label}` : '';
  if (listed.length > 3) {
    const [fdp, tpp] = ['selectedFdp', 'selectedTpp'].map((name) =>
      rangeClause(listed, name, 'share'),
    );
    return `${aim}, the mean TPP${whose} ${tpp}, and the mean FDP ${fdp}.`;
  }
  const names = namesOf(listed).map(plain);
  const results = listed.map(({ run }, at) => {
    const [fdp, tpp] = ['selectedFdp', 'selectedTpp'].map((name) =>
      formatPercent(meanOf(run, name) ?? 0),
    );
    return `${fdp} and ${tpp} for ${names[at]}`;
  });
  return `${aim}, the mean FDP and TPP${whose} are ${results.join('; ')}.`;
}

/** Undefined unless every run has a rate. The transition is named where its theory holds. */
function pursuitHeadline(findings: Finding[]): string | undefined {
  const rates = findings.flatMap(({ run }) => meanOf(run, 'basisPursuit') ?? []);
  if (rates.length < findings.length) {
    return undefined;
  }
  const models = findings.flatMap((finding) => priorModelOf(finding) ?? []);
  const foretold = models.filter(
    ({ delta, epsilon }, at) => epsilon < criticalEpsilon(delta) === rates[at] > 0.5,
  );
  const theory =
    models.length === findings.length
      ? `, and the Donoho–Tanner transition predicts the outcome in ${foretold.length}`
      : '';
  const mostly = rates.filter((rate) => rate > 0.5).length;
  return `Basis pursuit recovers the signal more often than not in ${mostly} of ${rates.length} settings${theory}.`;
}

/** Perfect recovery is news only where some path has it. */
function fullPowerHeadline(findings: Finding[], mean: string): string {
  const fdp = rangeClause(findings, 'fdpAtFullPower', 'share');
  const recovers = mean !== '' && findings.some(({ run }) => meanOf(run, 'perfectRecovery'));
  const recovery = recovers
    ? `, and the rate of perfect recovery ${rangeClause(findings, 'perfectRecovery', 'share')}`
    : '';
  return `The ${mean}FDP on finding every signal ${fdp}${recovery}.`;
}

/** What can be said of any runs, whatever is drawn of them. */
export function headline(findings: Finding[]): string {
  const sentence = answerOf(findings);
  if (sentence === NO_RESULT || !findings.some(({ setting }) => countsGroups(setting.signal))) {
    return sentence;
  }
  const isMixed = findings.some(({ setting }) => setting.signal.groupSize === undefined);
  const how = `Counting by group${isMixed ? ' where there are any' : ''}`;
  return `${how}, ${sentence[0].toLowerCase()}${sentence.slice(1)}`;
}

function answerOf(findings: Finding[]): string {
  const ofProcedures = procedureHeadline(findings);
  if (ofProcedures) {
    return ofProcedures;
  }
  const started = findings.filter(({ run }) => summaryOf(run, 'signalsBeforeFirstFalse'));
  if (started.length <= 1) {
    return started.length === 1 ? soleHeadline(started[0]) : NO_RESULT;
  }
  const mean = started.some(({ run }) => run.replicates > 1) ? 'mean ' : '';
  const allReach = started.every(({ run }) => meanOf(run, 'fdpAtFullPower') !== undefined);
  return (
    pursuitHeadline(started) ??
    recoveryHeadline(started) ??
    (allReach ? fullPowerHeadline(started, mean) : firstFalseHeadline(started, mean))
  );
}
