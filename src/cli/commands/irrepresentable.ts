import { irrepresentableOptionsSchema } from '../../model/checks/checks';
import { ungroupedOptionsSchema } from '../../model/data/data-options';
import { checkCommand } from '../check-output';

export const command = checkCommand('irrepresentable', {
  ...irrepresentableOptionsSchema.shape,
  ...ungroupedOptionsSchema.shape,
});
