/** The script of a Slurm job array that computes a study's shards into a store. */
import path from 'node:path';
import type { ExperimentPlan } from '../../experiments/run/plan';
import { isInside } from '../../export/files/disk';
import { listParts } from '../../jobs/experiment/store/folder';
import { InputError } from '../../model/core/errors';
import { shellWord } from '../terms';

/** Slurm's default MaxArraySize allows no more. */
export const MOST_TASKS = 1000;

/** The estimate is rough, and a cluster's cores may be slow. */
const TIME_MARGIN = 4;
const LEAST_MINUTES = 30;
/** Clusters give a task about this much unasked. */
const USUAL_MEGABYTES = 1000;

export interface ArrayJob {
  plan: ExperimentPlan;
  /** Paths are absolute. */
  experiment: { file: string } | { preset: string };
  store: string;
  script: string;
  shards: number;
  /** The words that start the command line. */
  program: string[];
}

/** One task for each ten minutes of work, and at least two. */
export function suggestedShards({ estimate }: ExperimentPlan): number {
  return Math.min(100, Math.max(2, Math.ceil(estimate.seconds / 600)));
}

/** Refuses now what would otherwise fail in every task, after its wait in the queue. */
export async function checkJob({ store, script }: ArrayJob): Promise<void> {
  await listParts(store);
  if (isInside(store, script)) {
    throw new InputError('A store holds nothing but results. Give it a folder of its own.');
  }
}

/** A line break would end a comment, and Slurm refuses a script with a carriage return. */
function quote(text: string): string {
  if (/\p{Cc}/u.test(text)) {
    throw new InputError(
      `A script cannot name ${JSON.stringify(text)}, which has a control character. Rename it.`,
    );
  }
  return /^\.\/[\w./-]*$/.test(text) ? text : shellWord(text);
}

/**
 * As it is typed in `folder`, and never like a flag or a preset's name. A file outside keeps its
 * whole path, since ".." leads elsewhere from a folder that is reached through a link.
 */
function pathFrom(folder: string, file: string): string {
  const relative = path.relative(folder, file).split(path.sep).join('/');
  return quote(isInside(folder, file) ? `./${relative}` : file);
}

function runWords({ plan, experiment, store }: ArrayJob, folder: string): string {
  const subject = 'file' in experiment ? pathFrom(folder, experiment.file) : experiment.preset;
  const flag = store === plan.experiment.store ? '' : ` --store ${pathFrom(folder, store)}`;
  return `run ${subject}${flag}`;
}

/** What to type in `folder` to start the job, and then to merge its shards. */
export function slurmCommands(job: ArrayJob, folder: string): { submit: string; merge: string } {
  return {
    submit: `sbatch ${pathFrom(folder, job.script)}`,
    merge: `lasso-lens ${runWords(job, folder)}`,
  };
}

/** Its paths are relative to its own folder, so a project can be copied to a cluster whole. */
export function slurmScript(job: ArrayJob): string {
  const { plan, script, shards, program } = job;
  const folder = path.dirname(script);
  const { submit, merge } = slurmCommands(job, folder);
  const minutes = Math.ceil((TIME_MARGIN * plan.estimate.seconds) / shards / 60);
  const megabytes = Math.ceil((2 * plan.estimate.bytesPerWorker) / 1e6);
  return [
    '#!/bin/bash',
    `#SBATCH --job-name=${path.parse(script).name.replace(/[^\w.-]/g, '_')}`,
    `#SBATCH --array=1-${shards}`,
    '#SBATCH --cpus-per-task=1',
    `#SBATCH --time=${Math.max(LEAST_MINUTES, minutes)}`,
    ...(megabytes > USUAL_MEGABYTES ? [`#SBATCH --mem-per-cpu=${megabytes}M`] : []),
    '',
    '# Submit it from its own folder:',
    `#     ${submit}`,
    '# If a task is stopped, submit it again: only what is missing is computed.',
    '# When the tasks have ended, this merges them, reports, and writes the outputs:',
    `#     ${merge}`,
    '',
    '# How Lasso Lens is started on a node. Load any module that it needs above this line.',
    `lasso_lens=(${program.map(quote).join(' ')})`,
    '',
    'set -eu',
    '# Slurm starts a task where it was submitted, which may not be where this script is.',
    `[ -f ${pathFrom(folder, script)} ] || cd ${quote(folder)}`,
    '',
    `exec "\${lasso_lens[@]}" ${runWords(job, folder)} \\`,
    `  --shard "$SLURM_ARRAY_TASK_ID/${shards}" --workers "\${SLURM_CPUS_PER_TASK:-1}"`,
    '',
  ].join('\n');
}
