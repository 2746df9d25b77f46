import { kktOptionsSchema } from '../../model/checks/checks';
import { ungroupedOptionsSchema } from '../../model/data/data-options';
import { checkCommand } from '../check-output';

const { intercept, standardize } = ungroupedOptionsSchema.shape;

export const command = checkCommand('kkt', {
  ...kktOptionsSchema.shape,
  ...ungroupedOptionsSchema.shape,
  intercept: intercept.describe('Whether the fit had an intercept (default: inferred)'),
  standardize: standardize.describe('Whether its columns were standardised (default: inferred)'),
});
