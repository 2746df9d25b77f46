/** From a file to the graphical Lasso's fits. */
import { chancePairs } from '../../graph/correlations';
import { choosePath, fitsAt, furtherFits } from '../../graph/path';
import { GraphSolver } from '../../graph/solver';
import { loadTrueEdges, loadVariables } from '../../graph/variables';
import {
  DEFAULT_GAMMA,
  type GraphFit,
  type GraphRequest,
  type GraphResult,
} from '../../model/graph/graph';
import type { JobContext } from '../job';

export async function fitGraph(
  { source, lambdas, extraLambda, gamma = DEFAULT_GAMMA, top, truth: truthFile }: GraphRequest,
  { stage, monitor }: JobContext,
): Promise<GraphResult> {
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
  const withChance = (fit: GraphFit): GraphFit => ({
    ...fit,
    chancePairs: chancePairs(fit.lambda, effectiveN, names.length),
  });
  if (lambdas) {
    return { ...common, fits: fitsAt(solver, lambdas, monitor).map(withChance) };
  }

  const path = choosePath(solver, correlations, { n: effectiveN, gamma }, monitor);
  const { fits } = path;
  const tick = (): void => monitor();
  if (known) {
    stage('Following the path to the last true edge');
    fits.push(...furtherFits(solver, fits[fits.length - 1], known.edges, tick));
  }
  if (extraLambda !== undefined && !fits.some(({ lambda }) => lambda === extraLambda)) {
    fits.push(solver.fit(extraLambda, tick));
    fits.sort((a, b) => b.lambda - a.lambda);
  }
  const choice = { index: fits.indexOf(path.chosen), gamma };
  return {
    ...common,
    fits: fits.map(withChance),
    choice,
    notices: [...common.notices, ...path.notices],
  };
}
