/** Under a tight `ulimit -v` Node needs a flag, which only a new process can be given. */
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import {
  ADDRESS_LIMIT,
  FENCED_MEMORY_BYTES,
  isFenced,
  NO_FENCES_FLAG,
  THREAD_BYTES,
} from '../numerics/address-space';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Fenced memory is a little faster, so it is kept where every core's thread has room for one. */
export function needsRestart(): boolean {
  const fencedNeed = (availableParallelism() + 2) * (FENCED_MEMORY_BYTES + THREAD_BYTES);
  return (
    ADDRESS_LIMIT < fencedNeed &&
    isFenced() &&
    process.allowedNodeEnvironmentFlags.has(NO_FENCES_FLAG)
  );
}

/** Runs this command again with the flag, and ends in the way that it ends. */
export async function restart(): Promise<void> {
  const { spawn } = await import('node:child_process');
  const args = [NO_FENCES_FLAG, ...process.execArgv, ...process.argv.slice(1)];
  // glibc would reserve 64 MB for each thread's allocations.
  const env = { MALLOC_ARENA_MAX: '2', ...process.env };
  const child = spawn(process.execPath, args, { env, stdio: 'inherit' });

  SIGNALS.forEach((signal) => process.on(signal, () => child.kill(signal)));
  const [code, signal] = await once(child, 'exit');
  if (signal) {
    process.removeAllListeners(signal).kill(process.pid, signal);
  }
  process.exitCode = code ?? 1;
}
