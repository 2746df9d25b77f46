/** The list of methods. The compiler holds it to the declarations in the model. */
import type { MethodName, MethodSpec } from '../../model/methods';
import { adaptiveLasso } from './adaptive-lasso';
import { amp } from './amp';
import { dantzig } from './dantzig';
import { elasticNet } from './elastic-net';
import { l0 } from './l0';
import { lasso } from './lasso';
import { leastSquares } from './least-squares';
import { logisticLasso } from './logistic-lasso';
import { marginal } from './marginal';
import { mcp } from './mcp';
import type { Method, Steps } from './method';
import { scad } from './scad';
import type { Task } from './task';
import { thresholdedLasso } from './thresholded-lasso';

const IMPLEMENTATIONS: { [Name in MethodName]: Method<Name> } = {
  lasso,
  'least-squares': leastSquares,
  marginal,
  l0,
  scad,
  mcp,
  'elastic-net': elasticNet,
  'adaptive-lasso': adaptiveLasso,
  'thresholded-lasso': thresholdedLasso,
  dantzig,
  'logistic-lasso': logisticLasso,
  amp,
};

export function runMethod(method: MethodSpec, task: Task): Steps {
  const run = IMPLEMENTATIONS[method.name] as (task: Task, options: MethodSpec) => Steps;
  return run(task, method);
}
