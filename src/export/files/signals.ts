const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/**
 * Puts off Ctrl-C, or a scheduler's request to stop, until `work` is over, and then ends the process
 * by that signal. The work must be short, or ask whether it is `interrupted`.
 */
export async function holdingSignals<Result>(
  work: (interrupted: () => boolean) => Promise<Result>,
): Promise<Result> {
  let held: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    held = signal;
  };

  SIGNALS.forEach((signal) => process.on(signal, hold));
  try {
    return await work(() => held !== undefined);
  } finally {
    SIGNALS.forEach((signal) => process.off(signal, hold));
    // Any other listener has had the signal already, and it is for that one to act.
    if (held && process.listenerCount(held) === 0) {
      process.kill(process.pid, held);
    }
  }
}
