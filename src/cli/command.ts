import type * as z from 'zod';
import type { Written } from '../export/outputs';
import type { Jobs, Runner } from '../jobs/runner';
import type { Notice } from '../model/core/notice';
import type { Progress } from '../model/protocol/protocol';

export interface Invocation<Options> {
  /** The positional argument; empty for a command that has none. */
  argument: string;
  options: Options;
  /** Runs jobs in this thread, which is quickest for one job. */
  runner: Runner;
  /** Worker threads, for work that fans out. They end with the command. */
  pool(size?: number): Runner;
  /**
   * A runner for each core beside this thread's own, for work that it takes part in. Up to `ahead` of
   * their workers start at once, and load `job`.
   */
  otherThreads(job: keyof Jobs, ahead: number): Runner[];
  onProgress(progress: Progress): void;
}

export interface Answer {
  json: object;
  text(): string;
  /** Whether the text already says what a notice does, so that only JSON lists it. */
  isInText?(notice: Notice): boolean;
  /** If present, this document is printed in place of the text, the files and the notices. */
  markdown?(notices: Notice[]): string;
  notices: readonly Notice[];
  /** What `declareOutputs` saved, which is listed after the text. */
  written?: Written;
  /** For a verdict that was asked for as an exit code. */
  exitCode?: number;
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
