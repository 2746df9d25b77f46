/** The list of methods. */
import type * as z from 'zod';
import { adaptiveLasso } from './adaptive-lasso';
import { amp } from './amp';
import { mcp } from './concave/mcp';
import { scad } from './concave/scad';
import { dantzig } from './dantzig';
import { elasticNet } from './elastic-net';
import { groupLasso } from './group';
import { lasso } from './lasso';
import { leastSquares } from './least-squares';
import { logisticLasso } from './logistic';
import { marginal } from './marginal';
import type { Method } from './method';
import { relaxedLasso } from './relaxed-lasso';
import { slope } from './slope';
import { l0 } from './subsets';
import { thresholdedLasso } from './thresholded-lasso';

const LIST = {
  lasso,
  'least-squares': leastSquares,
  marginal,
  l0,
  scad,
  mcp,
  'elastic-net': elasticNet,
  'adaptive-lasso': adaptiveLasso,
  'relaxed-lasso': relaxedLasso,
  'thresholded-lasso': thresholdedLasso,
  'group-lasso': groupLasso,
  slope,
  dantzig,
  'logistic-lasso': logisticLasso,
  amp,
};

export type MethodName = keyof typeof LIST;

type SchemaOf<Name extends MethodName> = (typeof LIST)[Name]['options'];

export type MethodOptions<Name extends MethodName> = keyof SchemaOf<Name>['shape'] extends never
  ? object
  : z.output<SchemaOf<Name>>;

export const METHODS: Record<MethodName, Method> = LIST;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];
