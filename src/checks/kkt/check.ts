/** Is this fit, or path of fits, from another tool a Lasso solution? */
import type { FitDetail, JudgedFit, KktResult } from '../../model/check-results';
import type { StatedScale } from '../../model/checks';
import { formatNumber } from '../../model/format';
import { type Monitor, stepMonitor } from '../../model/monitor';
import type { Notice } from '../../model/notice';
import { withArena } from '../../numerics/arena';
import {
  bestConvention,
  candidates,
  type Convention,
  describeConvention,
  type Setting,
  settingsOf,
} from './convention';
import { type Claim, judgeClaim, type Judgement, type Ruling, worstOf } from './judge';
import { explainLambda, lambdaRatio, scaleFactor } from './lambda-scale';
import { type ForeignFit, roundingOf } from './rounding';
import { Trial } from './trial';

interface KktQuestion extends Setting {
  fits: ForeignFit[];
  /** What the user said of the convention. The rest is inferred. */
  given: Partial<Convention>;
  /** One λ for each fit, as the user stated them. */
  stated?: { lambdas: number[]; scale: StatedScale };
  /** The fit to give in detail, from 0; by default the worst. */
  shown?: number;
}

export interface KktAnswer {
  result: KktResult;
  detail: FitDetail;
  convention: Convention;
}

interface Reading extends Ruling {
  convention: Convention;
}

/** A stated λ within this factor of the fits' own needs no explanation. */
const SAME_LAMBDA = 1.1;

function read(
  question: KktQuestion,
  claim: Claim,
  conventions: Convention[],
  monitor: Monitor,
): Reading {
  const convention = bestConvention(question, claim, conventions, stepMonitor(monitor, 0, 2));
  return withArena((arena) => {
    const trial = new Trial(arena, question.data, settingsOf(question, convention));
    return { convention, ...judgeClaim(trial, claim, question.shown, stepMonitor(monitor, 1, 2)) };
  });
}

function worst({ judgements }: Reading): Judgement {
  return judgements[worstOf(judgements)];
}

/** When the stated λ is not the fits' own, reads them without it to find out what it is. */
function reviewLambda(
  question: KktQuestion,
  claim: Claim,
  reading: Reading,
  monitor: Monitor,
): { reading: Reading; notice?: Notice } {
  const { stated, given } = question;
  const { verdict } = worst(reading);
  if (!stated || !claim.lambdas || verdict === 'optimal') {
    return { reading };
  }
  const ratio = lambdaRatio(claim.lambdas, reading.judgements) ?? 1;
  if (verdict === 'approximate' && Math.max(ratio, 1 / ratio) < SAME_LAMBDA) {
    return { reading };
  }
  // A fit with one variable is a solution under every convention, each at a λ of its own.
  const ambiguous = reading.judgements.every(({ nonzero }) => nonzero < 2);
  const allowed = candidates(claim, given);
  const choices = ambiguous ? allowed.map((convention) => [convention]) : [allowed];
  const findings = choices.map((conventions) => {
    const own = read(question, { ...claim, lambdas: undefined }, conventions, monitor);
    const notice = explainLambda(question, stated, own.judgements, worst(own).verdict);
    return { convention: own.convention, notice };
  });
  const { convention, notice } =
    findings.find((finding) => finding.notice?.code === 'lambda-scale') ??
    findings.find((finding) => finding.convention === reading.convention) ??
    findings[0];
  if (!notice || convention === reading.convention) {
    return { reading, notice };
  }
  return { reading: read(question, claim, [convention], () => monitor(1)), notice };
}

/** Says so when the fits suit a convention that the user's options ruled out. */
function reviewConvention(
  question: KktQuestion,
  claim: Claim,
  reading: Reading,
  monitor: Monitor,
): Notice | undefined {
  const allowed = candidates(claim, question.given);
  const others = candidates(claim, {}).filter((convention) => !allowed.includes(convention));
  const current = worst(reading);
  if (current.verdict === 'optimal' || others.length === 0) {
    return undefined;
  }
  const other = read(question, claim, others, monitor);
  const { verdict, excess } = worst(other);
  const better = verdict !== current.verdict || excess < current.excess / 10;
  if (verdict === 'not-optimal' || !better) {
    return undefined;
  }
  const subject = claim.fits.length > 1 ? 'the path' : 'the fit';
  return {
    code: 'other-convention',
    message:
      `Another convention would fit: with ${describeConvention(other.convention)}, ` +
      `${subject} is ${verdict}. It was judged with ${describeConvention(reading.convention)}, ` +
      'as the options say.',
  };
}

function uncertifiedNotice({ uncertifiedBelow }: Reading): Notice | undefined {
  if (uncertifiedBelow === undefined) {
    return undefined;
  }
  return {
    code: 'uncertified-end',
    message:
      'The columns are so nearly dependent that the exact path ends at ' +
      `λ = ${formatNumber(uncertifiedBelow)} (mean scale). A fit below that is compared with that ` +
      'end, so its excess may be larger than shown and no variables are listed for it.',
  };
}

export function checkKkt(question: KktQuestion, monitor: Monitor): KktAnswer {
  const { fits, given, stated, data } = question;
  const claim: Claim = {
    fits,
    lambdas: stated?.lambdas.map((lambda) => lambda / scaleFactor(stated.scale, data.n)),
    rounding: roundingOf(fits),
  };
  const first = read(question, claim, candidates(claim, given), stepMonitor(monitor, 0, 3));
  const { reading, notice } = reviewLambda(question, claim, first, stepMonitor(monitor, 1, 3));
  const notices = [
    notice,
    reviewConvention(question, claim, reading, stepMonitor(monitor, 2, 3)),
    uncertifiedNotice(reading),
  ];

  const { convention, judgements, detail } = reading;
  const { intercept, standardize } = convention;
  const inferred: JudgedFit['inferred'] = [
    ...(stated ? [] : (['lambda'] as const)),
    ...(['standardize', 'intercept'] as const).filter((key) => given[key] === undefined),
  ];
  return {
    result: {
      lambdaScale: 'mean',
      verdict: worst(reading).verdict,
      fits: judgements.map((judgement) => ({ ...judgement, standardize, intercept, inferred })),
      notices: notices.filter((entry) => entry !== undefined),
    },
    detail,
    convention,
  };
}
