import { execute } from '../runtime/execute';
import { findJob } from './registry';
import type { Runner } from './runner';

/** For a lone job from the command line, where starting a worker would only cost time. */
export const inThreadRunner: Runner = {
  size: 1,

  async run(name, request, { signal, onProgress, onPart } = {}) {
    const caller = { isCancelled: () => signal?.aborted ?? false, onProgress, onPart };
    return (await execute(await findJob(name), request, caller)) as never;
  },
};
