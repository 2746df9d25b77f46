import { scratchFolder } from './files';

export function setup() {
  process.env.LASSO_LENS_SCRATCH = scratchFolder();
}
