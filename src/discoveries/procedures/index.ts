/** The list of procedures. The compiler holds it to the declarations in the model. */
import type { ProcedureName } from '../../model/discoveries/procedures';
import type { Procedure } from '../procedure';
import { bh } from './bh';
import { by } from './by';
import { knockoffs } from './knockoffs';
import { modelX } from './model-x';
import { stability } from './stability';

export const IMPLEMENTATIONS: Record<ProcedureName, Procedure<unknown>> = {
  bh,
  by,
  knockoffs,
  'model-x': modelX,
  stability,
};
