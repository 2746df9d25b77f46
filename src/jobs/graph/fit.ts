/** From a file to the graphical Lasso's fits. */
import { estimateFalseEdges } from '../../graph/false-edges';
import { choosePath, fitsAt, furtherFits } from '../../graph/path';
import { GraphSolver } from '../../graph/solver';
import { loadTrueEdges, loadVariables } from '../../graph/variables';
import {
  DEFAULT_GAMMA,
  DEFAULT_MAX_FDP,
  type GraphFit,
  type GraphRequest,
  type GraphResult,
} from '../../model/graph/graph';
import type { JobContext } from '../job';

export async function fitGraph(
  request: GraphRequest,
  { stage, monitor }: JobContext,
): Promise<GraphResult> {
  const { source, lambdas, top, truth: truthFile } = request;
  const { gamma = DEFAULT_GAMMA, maxFdp = DEFAULT_MAX_FDP } = request;
  stage('Reading');
  const variables = await loadVariables(source, top, monitor);
  const { names, correlations, effectiveN, design } = variables;
  const known = truthFile === undefined ? undefined : await loadTrueEdges(truthFile, variables);

  stage('Fitting the graph');
  const solver = new GraphSolver(correlations);
  const common = {
    names,
    n: design.data.n,
    effectiveN,
    lambdaMax: solver.lambdaMax,
    truth: known?.edges,
    read: design.report,
    notices: [...variables.notices, ...(known?.notices ?? [])],
  };
  const tick = (): void => monitor();
  const withEstimate = (fit: GraphFit): GraphFit => ({
    ...fit,
    estimatedFalse: estimateFalseEdges(correlations, fit, effectiveN, tick),
  });
  if (lambdas) {
    return { ...common, fits: fitsAt(solver, lambdas, monitor).map(withEstimate) };
  }

  const path = choosePath(solver, correlations, { n: effectiveN, gamma, maxFdp }, monitor);
  const { fits } = path;
  if (known) {
    stage('Following the path to the last true edge');
    fits.push(...furtherFits(solver, fits[fits.length - 1], known.edges, tick).map(withEstimate));
  }
  const choice = { index: fits.indexOf(path.chosen), gamma, maxFdp };
  return { ...common, fits, choice, notices: [...common.notices, ...path.notices] };
}
