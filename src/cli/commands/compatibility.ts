import { compatibilityOptionsSchema } from '../../model/checks/checks';
import { ungroupedOptionsSchema } from '../../model/data/data-options';
import { checkCommand } from '../check-output';

export const command = checkCommand('compatibility', {
  ...compatibilityOptionsSchema.shape,
  ...ungroupedOptionsSchema.shape,
});
