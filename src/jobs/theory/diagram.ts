/** What the trade-off diagram shows. All but the plan is light enough to follow a slider. */
import { theoryFigures } from '../../figures/theory-diagram';
import { describeSetting, describeShare } from '../../figures/theory-words';
import type { DiagramAnswer, DiagramQuestion, Fact, PlanTable } from '../../model/diagram-protocol';
import type { PriorModel, Regime } from '../../model/theory';
import { boundaryFdp, isWithinLimit } from '../../theory/boundary';
import { allowsTarget } from '../../theory/planning';
import { priorPointsAt } from '../../theory/prior-curve';
import { resolveSetting } from '../../theory/setting';
import type { JobContext } from '../job';
import { makePlan, planTable } from './plan';
import { describePoint, headlineAt, phaseSentence, priorFacts } from './sentences';

export function diagram(question: DiagramQuestion): DiagramAnswer {
  const { target, hideTarget, fitted } = question;
  const setting = resolveSetting(question.setting);
  const pins = question.pins.map(resolveSetting);
  const { model } = setting;
  const possible = allowsTarget(setting, target);
  const goal = `In the limit, a TPP of ${describeShare(target.tpp)} with an FDP of at most ${describeShare(target.fdp)}`;
  const costLabel = `FDP at a TPP of ${describeShare(target.tpp)}`;

  return {
    headline: headlineAt(setting, target.tpp),
    possible,
    verdict: possible
      ? `${goal} is possible, if the effects favour it.`
      : `${goal} is impossible for the Lasso, whatever the effects and λ.`,
    phase: phaseSentence(setting),
    priorFacts: model
      ? [priorReading(costLabel, model, target.tpp), ...priorFacts(setting, model)]
      : [],
    pinLabels: pins.map(describeSetting),
    figures: theoryFigures(setting, { pins, targets: hideTarget ? [] : [target], fitted }),
  };
}

export function plan({ target, ...question }: DiagramQuestion, context: JobContext): PlanTable {
  const setting = resolveSetting(question.setting);
  return planTable(setting, makePlan(setting, target.fdp, [target.tpp], context.monitor));
}

/** Every curve at one TPP: solved there, not read off the drawn lines. */
export function reading({ question, tpp }: { question: DiagramQuestion; tpp: number }): Fact[] {
  const setting = resolveSetting(question.setting);
  const pins = question.pins.map(resolveSetting).flatMap((pin, index) => {
    const name = `Pin ${index + 1}`;
    const own = pin.model && priorReading(`${name}, its effects`, pin.model, tpp);
    return [boundaryReading(name, pin, tpp), ...(own ? [{ ...own, note: undefined }] : [])];
  });
  return [
    { label: 'TPP', value: describeShare(tpp) },
    boundaryReading('Lowest FDP', setting, tpp),
    ...(setting.model ? [priorReading('Your effects', setting.model, tpp)] : []),
    ...pins,
  ];
}

function boundaryReading(label: string, regime: Regime, tpp: number): Fact {
  const isReached = isWithinLimit(regime, tpp);
  return { label, value: isReached ? describeShare(boundaryFdp(regime, tpp)) : 'unreachable' };
}

function priorReading(label: string, model: PriorModel, tpp: number): Fact {
  const [point] = priorPointsAt(model, [tpp]);
  return point
    ? { label, value: describeShare(point.fdp), note: describePoint(point) }
    : { label, value: 'never reached' };
}
