/** The pieces of work that gather.ts spreads over the pool. Each depends on its number alone. */
import { lassoLists } from '../../discoveries/lasso-lists';
import { pathFdrTerm, type PathFdrProblem } from '../../discoveries/path-fdr';
import { type Planting, plantingLike, plantSignals } from '../../discoveries/planting';
import { runDraw, runProcedure } from '../../discoveries/run';
import { withBlankNames } from '../../model/core/regression';
import type { CalibrationReplicate } from '../../model/discoveries/calibration';
import type { Draw } from '../../model/discoveries/evidence';
import type { LassoChoices } from '../../model/discoveries/result';
import { Random } from '../../numerics/random';
import { foldCount } from '../../solvers/cross-validation';
import type { JobContext } from '../job';
import type { DiscoveryWork } from './plan';

export function draws(
  { work, indices }: { work: DiscoveryWork; indices: number[] },
  { monitor }: JobContext,
): Draw[] {
  const { prepared, data, seed } = work;
  return indices.map((index) => runDraw(prepared, data.y, { seed, index }, monitor));
}

export function lasso(work: DiscoveryWork, { monitor }: JobContext): LassoChoices {
  const { cvMin, cv1se } = lassoLists(
    withBlankNames(work.data),
    work.settings,
    work.folds,
    monitor,
  );
  return {
    folds: foldCount(work.folds),
    cvMin: { lambda: cvMin.fit.position, support: cvMin.support },
    cv1se: { lambda: cv1se.fit.position, support: cv1se.support },
  };
}

export function planting(work: DiscoveryWork, { monitor, stage }: JobContext): Planting {
  stage('Calibrating');
  const data = withBlankNames(work.data);
  const lists = lassoLists(data, work.settings, work.folds, monitor);
  return plantingLike(data, work.prepared.candidates, lists, work.prepared.isBinary);
}

export function replicate(
  request: { work: DiscoveryWork; planting: Planting; index: number },
  { monitor }: JobContext,
): CalibrationReplicate {
  const { work, index } = request;
  const { prepared, settings, folds, seed } = work;
  const random = new Random(seed, 'calibration', index);
  const { y, signals } = plantSignals(prepared.candidates, request.planting, random);
  const evidence = runProcedure(prepared, y, random, monitor);
  const { cvMin, cv1se } = lassoLists(
    { ...withBlankNames(work.data), y },
    settings,
    folds,
    monitor,
  );
  // Whether an untested column is null is not known, so it counts neither way.
  const isTested = new Set(evidence.tested);
  return {
    signals,
    draws: evidence.draws,
    cvMin: cvMin.support.filter((j) => isTested.has(j)),
    cv1se: cv1se.support.filter((j) => isTested.has(j)),
  };
}

export function pathFdrTerms(
  { problem, indices }: { problem: PathFdrProblem; indices: number[] },
  { monitor }: JobContext,
): Float64Array[] {
  return indices.map((index) => pathFdrTerm(problem, index, monitor));
}
