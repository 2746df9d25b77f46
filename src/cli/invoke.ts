import { Worker, type WorkerOptions } from 'node:worker_threads';
import type { Command } from 'commander';
import { inThreadRunner } from '../jobs/in-thread';
import { poolCapacity } from '../runtime/capacity';
import { WorkerPool } from '../runtime/pool';
import { threadsOf } from '../runtime/runner';
import type { Jobs, Runner } from '../jobs/runner';
import type { CommandDefinition } from './command';
import { addFlags, parseFlags } from './flags';
import { printAnswer, progressLine } from './output';

/** Gives one of commander's commands the argument, flags and action of a definition. */
export function implement(command: Command, definition: CommandDefinition): void {
  if (definition.argument) {
    command.argument(`<${definition.argument.name}>`, definition.argument.description);
  }
  addFlags(command, definition.options);
  command.option('--json', 'Print one JSON object in place of text.');
  command.action(() => invoke(command, definition));
}

async function invoke(command: Command, definition: CommandDefinition): Promise<void> {
  const { json = false, ...flags } = command.opts();
  const progress = progressLine();
  const pools: WorkerPool<Jobs>[] = [];

  function newPool(size: number, workerOptions: WorkerOptions): WorkerPool<Jobs> {
    const script = new URL('worker.js', import.meta.url);
    pools.push(new WorkerPool(() => new Worker(script, workerOptions), size));
    return pools[pools.length - 1];
  }

  function pool(asked?: number): Runner {
    const { size, workerOptions } = poolCapacity(asked);
    return size === 1 ? inThreadRunner : newPool(size, workerOptions);
  }

  function otherThreads(expectedJob: keyof Jobs, ahead: number): Runner[] {
    const { size, workerOptions } = poolCapacity();
    const workerData = { ...workerOptions.workerData, expectedJob };
    const others = newPool(size - 1, { ...workerOptions, workerData });
    others.start(ahead);
    return threadsOf(others);
  }

  const answer = await definition
    .run({
      argument: command.args[0] ?? '',
      options: parseFlags(definition.options, flags),
      runner: inThreadRunner,
      pool,
      otherThreads,
      onProgress: progress.show,
    })
    .finally(() => {
      progress.clear();
      pools.forEach((each) => each.dispose());
    });
  printAnswer(answer, json);
  process.exitCode ??= answer.exitCode;
  if (answer.written?.failure) {
    throw answer.written.failure;
  }
}
