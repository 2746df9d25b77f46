import * as z from 'zod';
import { LASSO } from '../solvers/lasso';
import { defineMethod } from './method';

export const lasso = defineMethod({
  label: 'Lasso',
  summary: 'The exact path of ℓ1-penalised least squares.',
  options: z.strictObject({}),
  ...LASSO,
});
