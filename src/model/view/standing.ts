/** How the result on show stands to the inputs that the fields and files now give. */
import type { Failure, Progress } from '../protocol/protocol';

/** What is being done about the present inputs. */
export type Activity =
  | { phase: 'done' }
  | { phase: 'running'; progress: Progress }
  /** The inputs are incomplete, or the work is slow and waits to be asked for. */
  | { phase: 'waiting'; message: string }
  | { phase: 'cancelled' }
  | { phase: 'failed'; failure: Failure };

/** `partial` is of the present inputs, and `outdated` of earlier ones. */
export type Shown = 'nothing' | 'current' | 'partial' | 'outdated';

/** Plain data, so that work done in the extension host can send it to its page. */
export type Standing = Activity & { shown: Shown };

/** Whether a new result will come with nothing more asked of the user. */
export function isUpdating(activity: Activity): boolean {
  return activity.phase === 'running' || (activity.phase === 'waiting' && activity.message === '');
}

/** Why the result cannot be saved or copied as it stands. Undefined if it can. */
export function objectionTo(standing: Standing): string | undefined {
  if (standing.phase === 'running') {
    return 'It is being computed.';
  }
  if (standing.shown === 'current' || standing.shown === 'partial') {
    return undefined;
  }
  switch (standing.phase) {
    case 'waiting':
      return standing.message || 'What it depends on has changed.';
    case 'failed':
      return 'The error above stopped its computation.';
    default:
      return 'Its computation was cancelled.';
  }
}

export function refusalMessage(reason: string): string {
  return `Nothing was done, as the result is not up to date. ${reason}`;
}
