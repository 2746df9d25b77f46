/** Is this fit, or path of fits, from another tool a Lasso solution? */
import {
  describeVerdict,
  type FitDetail,
  type JudgedFit,
  type KktResult,
} from '../../model/checks/check-results';
import type { StatedScale } from '../../model/checks/checks';
import { InputError } from '../../model/core/errors';
import { formatNumber } from '../../model/core/format';
import { type Monitor, stepMonitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import type { RegressionData } from '../../model/core/regression';
import { mention } from '../../model/core/remedy';
import { withArena } from '../../numerics/arena';
import {
  bestConvention,
  candidates,
  type Convention,
  conventionsFor,
  describeConvention,
  type FitSet,
  fitsUnder,
  objectiveOf,
  type PenalizedData,
} from './convention';
import { judgeFits, type Judgement, type Ruling, worstOf } from './judge';
import {
  explainLambda,
  glmnetFactors,
  lambdaRatio,
  scaleFactor,
  totalWeight,
} from './lambda-scale';
import { type ForeignFit, roundingOf } from './rounding';
import { DECISIVE, SAME_LAMBDA } from './shortfall';

interface KktQuestion extends PenalizedData {
  fits: ForeignFit[];
  /** What the user said of the convention. The rest is inferred. */
  given: Partial<Convention>;
  /** One λ for each fit, as the user stated them. */
  stated?: { lambdas: number[]; scale: StatedScale };
  /** The fit to give in detail, from 0; by default the worst. */
  shown?: number;
}

/** With every convention that its data allow. */
type Inquiry = KktQuestion & { conventions: Convention[] };

export interface KktAnswer {
  result: KktResult;
  /** The number of rows, or the sum of their weights. */
  n: number;
  detail: FitDetail;
  convention: Convention;
}

interface Assessment extends Ruling {
  convention: Convention;
}

function assess(
  question: Inquiry,
  fitSet: FitSet,
  conventions: Convention[],
  monitor: Monitor,
): Assessment {
  const convention = bestConvention(question, fitSet, conventions, stepMonitor(monitor, 0, 2));
  return withArena((arena) => {
    const objective = objectiveOf(arena, question, convention);
    const own = { ...fitSet, fits: fitsUnder(convention, fitSet.fits, question.data.p) };
    return { convention, ...judgeFits(objective, own, question.shown, stepMonitor(monitor, 1, 2)) };
  });
}

function worst({ judgements }: Assessment): Judgement {
  return judgements[worstOf(judgements)];
}

/**
 * Where columns have much the same spread, a loose fit cannot show whether they were standardised.
 * So before its λ is called wrong, it is tried under the other scaling.
 */
function reviewScaling(
  question: Inquiry,
  fitSet: FitSet,
  assessment: Assessment,
  monitor: Monitor,
): Assessment {
  const { modelled, intercept, standardize } = assessment.convention;
  const others = candidates(question.conventions, fitSet, question.given).filter(
    (other) =>
      other.modelled === modelled &&
      other.intercept === intercept &&
      other.standardize !== standardize,
  );
  const { shortfall, lambda, impliedLambda, maxViolation } = worst(assessment);
  const isLoose = maxViolation > (1 + 1 / DECISIVE) * Math.abs(lambda - impliedLambda);
  if (shortfall !== 'other-lambda' || !isLoose || others.length === 0) {
    return assessment;
  }
  const other = assess(question, fitSet, others, monitor);
  return worst(other).verdict === 'not-optimal' ? assessment : other;
}

/** When the stated λ is not the fits' own, reads them without it to find out what it is. */
function reviewLambda(
  question: Inquiry,
  fitSet: FitSet,
  assessment: Assessment,
  monitor: Monitor,
): { assessment: Assessment; notice?: Notice } {
  const { stated, given } = question;
  const { verdict, elasticNet } = worst(assessment);
  if (!stated || !fitSet.lambdas || verdict === 'optimal' || elasticNet) {
    return { assessment };
  }
  const ratio = lambdaRatio(fitSet.lambdas, assessment.judgements) ?? 1;
  if (verdict === 'approximate' && Math.max(ratio, 1 / ratio) < SAME_LAMBDA) {
    return { assessment };
  }
  // A fit with one variable is a solution under every convention, each at a λ of its own.
  const ambiguous = assessment.judgements.every(({ nonzero }) => nonzero < 2);
  const allowed = candidates(question.conventions, fitSet, given);
  const choices = ambiguous ? allowed.map((convention) => [convention]) : [allowed];
  const findings = choices.map((conventions) => {
    const own = assess(question, { ...fitSet, lambdas: undefined }, conventions, monitor);
    const notice = explainLambda(question, stated, own.judgements);
    return { convention: own.convention, notice };
  });
  const { convention, notice } =
    findings.find((finding) => finding.notice?.code === 'lambda-scale') ??
    findings.find((finding) => finding.convention === assessment.convention) ??
    findings[0];
  if (!notice || convention === assessment.convention) {
    return { assessment, notice };
  }
  return { assessment: assess(question, fitSet, [convention], () => monitor(1)), notice };
}

/** Says so when the fits suit a convention that the user's options ruled out. */
function reviewConvention(
  question: Inquiry,
  fitSet: FitSet,
  assessment: Assessment,
  monitor: Monitor,
): Notice | undefined {
  const allowed = candidates(question.conventions, fitSet, question.given);
  const others = candidates(question.conventions, fitSet, {}).filter(
    (convention) => !allowed.includes(convention),
  );
  const current = worst(assessment);
  if (current.verdict === 'optimal' || others.length === 0) {
    return undefined;
  }
  const other = assess(question, fitSet, others, monitor);
  const { verdict, excess } = worst(other);
  const better = verdict !== current.verdict || excess < current.excess / 10;
  if (verdict === 'not-optimal' || !better) {
    return undefined;
  }
  const subject = fitSet.fits.length > 1 ? 'the path' : 'the fit';
  const [suited, used] = [other, assessment].map(({ convention }) => {
    const { modelled } = convention;
    const model =
      modelled === undefined
        ? 'squared error'
        : `a logistic model of the level ${levelName(question.data, modelled)}`;
    const differs = other.convention.modelled !== assessment.convention.modelled;
    return (differs ? `${model}, ` : '') + describeConvention(convention);
  });
  return {
    code: 'other-convention',
    message:
      `Another convention would fit: with ${suited}, ${subject} is ${describeVerdict(worst(other))}. ` +
      `It was judged with ${used}, as the options say.`,
  };
}

function uncertifiedNotice({ uncertifiedBelow }: Assessment): Notice | undefined {
  if (uncertifiedBelow === undefined) {
    return undefined;
  }
  return {
    code: 'uncertified-end',
    message:
      `No exact solution could be certified below λ = ${formatNumber(uncertifiedBelow)} (mean scale). ` +
      'A fit below that is judged by its gradients alone, and no variables are listed for it.',
  };
}

function levelName({ binary }: RegressionData, value: number): string {
  return binary?.labels[Number(value === binary.modelled)] ?? String(value);
}

export function checkKkt(asked: KktQuestion, monitor: Monitor): KktAnswer {
  const { fits, given, stated, data } = asked;
  const question: Inquiry = { ...asked, conventions: conventionsFor(data) };
  const fitSet: FitSet = {
    fits,
    lambdas: stated?.lambdas.map((lambda) => lambda / scaleFactor(stated.scale, totalWeight(data))),
    rounding: roundingOf(fits),
  };
  const allowed = candidates(question.conventions, fitSet, given);
  const isBinary = question.conventions.some(({ family }) => family === 'binomial');
  if (given.family === 'binomial' && !isBinary) {
    throw new InputError(
      `A logistic fit needs a response with two values. Choose another ${mention('response')}.`,
      { code: 'method-not-applicable' },
    );
  }
  let first = assess(question, fitSet, allowed, stepMonitor(monitor, 0, 3));
  const rescaled = fitSet.lambdas && glmnetFactors(question, fitSet.lambdas, first.judgements);
  if (rescaled) {
    question.penaltyFactors = rescaled.factors;
    first = assess(question, fitSet, allowed, () => monitor(1 / 3));
  }
  first = reviewScaling(question, fitSet, first, () => monitor(1 / 3));
  const { assessment, notice } = reviewLambda(question, fitSet, first, stepMonitor(monitor, 1, 3));
  const notices = [
    rescaled?.notice,
    notice,
    reviewConvention(question, fitSet, assessment, stepMonitor(monitor, 2, 3)),
    uncertifiedNotice(assessment),
  ];

  const { convention, judgements, detail } = assessment;
  const { family, modelled, intercept, standardize } = convention;
  const inferred: JudgedFit['inferred'] = [
    ...(stated ? [] : (['lambda'] as const)),
    ...(['standardize', 'intercept'] as const).filter((key) => given[key] === undefined),
    ...(isBinary && !given.family ? (['family'] as const) : []),
  ];
  return {
    result: {
      lambdaScale: 'mean',
      modelled: modelled === undefined ? null : levelName(data, modelled),
      verdict: worst(assessment).verdict,
      fits: judgements.map((judgement) => ({
        ...judgement,
        family,
        standardize,
        intercept,
        inferred,
      })),
      notices: notices.filter((entry) => entry !== undefined),
    },
    n: totalWeight(data),
    detail,
    convention,
  };
}
