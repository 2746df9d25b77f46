import type * as z from 'zod';
import type { Runner } from '../jobs/runner';
import type { Notice } from '../model/notice';
import type { Progress } from '../model/protocol';

export interface Invocation<Options> {
  /** The positional argument; empty for a command that has none. */
  argument: string;
  options: Options;
  /** Runs jobs in this thread, which is quickest for one job. */
  runner: Runner;
  /** Worker threads, for work that fans out. They end with the command. */
  pool(size?: number): Runner;
  onProgress(progress: Progress): void;
}

export interface Answer {
  json: object;
  text(): string;
  notices?: readonly Notice[];
}

export interface CommandDefinition<Schema extends z.ZodObject = z.ZodObject> {
  argument?: { name: string; description: string };
  /** Each key becomes a flag: see flags.ts. */
  options: Schema;
  run(invocation: Invocation<z.output<Schema>>): Promise<Answer>;
}

/** Lets TypeScript infer the options' type from their schema. */
export function defineCommand<Schema extends z.ZodObject>(
  definition: CommandDefinition<Schema>,
): CommandDefinition<Schema> {
  return definition;
}
