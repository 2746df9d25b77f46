import { irrepresentableOptionsSchema } from '../../model/checks/checks';
import { dataOptionsSchema } from '../../model/data/data-options';
import { checkCommand } from '../check-output';

export const command = checkCommand('irrepresentable', {
  ...irrepresentableOptionsSchema.shape,
  ...dataOptionsSchema.shape,
});
