import type { Commands } from '../host';

export const commands = {} satisfies Commands;
