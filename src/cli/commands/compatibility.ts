import { compatibilityOptionsSchema } from '../../model/checks/checks';
import { dataOptionsSchema } from '../../model/data/data-options';
import { checkCommand } from '../check-output';

export const command = checkCommand('compatibility', {
  ...compatibilityOptionsSchema.shape,
  ...dataOptionsSchema.shape,
});
