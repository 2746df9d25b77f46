import { theoryFigures } from '../../figures/theory/diagram';
import type { Figure } from '../../model/figure/figure';
import type {
  DiagramAnswer,
  DiagramQuestion,
  Fact,
  PlanQuestion,
  PlanTable,
} from '../../model/protocol/diagram';
import type { ScenarioOptions } from '../../model/theory/scenario';
import { type BoundaryAnswer, describeBoundary } from '../../reports/theory/boundary';
import { planTable } from '../../reports/theory/plan';
import { describeTarget, readingsAt } from '../../reports/theory/sentences';
import { describeScenario } from '../../reports/theory/wording';
import { makePlan } from '../../theory/planning';
import { resolvePin, resolveScenario } from '../../theory/scenario';
import { boundaryValues, type Targets } from '../../theory/values';
import { type JobContext, ready } from '../job';

type BoundaryRequest = Targets & { scenario: ScenarioOptions };

export function boundary(request: BoundaryRequest, { monitor }: JobContext): BoundaryAnswer {
  const scenario = resolveScenario(request.scenario);
  return describeBoundary(
    scenario,
    boundaryValues(scenario, request, monitor),
    request.tpps?.at(-1),
  );
}

export function boundaryFigures({ scenario, tpps = [], fdp }: BoundaryRequest): Figure[] {
  const targets = fdp === undefined ? [] : tpps.map((tpp) => ({ tpp, fdp }));
  return theoryFigures(resolveScenario(scenario), { targets });
}

/** What the diagram shows. All but the plan is light enough to follow a slider. */
export function diagram(question: DiagramQuestion): DiagramAnswer {
  const { target, hideTarget, fitted } = question;
  const scenario = resolveScenario(question.scenario);
  const pins = question.pins.map(resolvePin);
  return {
    ...describeTarget(scenario, target),
    pinLabels: pins.map((pin) => describeScenario(pin.scenario)),
    figures: theoryFigures(scenario, { pins, targets: hideTarget ? [] : [target], fitted }),
  };
}

export function plan({ target, ...question }: PlanQuestion, context: JobContext): PlanTable {
  const scenario = resolveScenario(question.scenario);
  return planTable(scenario, makePlan(scenario, target.fdp, [target.tpp], context.monitor));
}

export function reading({ question, tpp }: { question: DiagramQuestion; tpp: number }): Fact[] {
  return readingsAt(resolveScenario(question.scenario), question.pins.map(resolvePin), tpp);
}

export const jobs = { ready, boundary, boundaryFigures, diagram, plan, reading };
