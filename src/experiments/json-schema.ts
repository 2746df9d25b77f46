import * as z from 'zod';
import { experimentSchema } from '../model/experiment';

/** What gives experiment files their completion and hover help. VS Code reads draft-07 in full. */
export function experimentJsonSchema(): object {
  return {
    ...z.toJSONSchema(experimentSchema, { target: 'draft-7', io: 'input' }),
    title: 'Lasso Lens experiment',
    allowComments: true,
    allowTrailingCommas: true,
  };
}
