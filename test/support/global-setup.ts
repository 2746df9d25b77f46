import { scratchRoot } from './files';

export function setup() {
  scratchRoot();
}
