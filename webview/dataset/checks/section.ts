/** One check: its form, then its answer, or what stands in for the answer. */
import type { ChecksProtocol } from '../../../src/model/checks-protocol';
import type { Supervision } from '../../../src/model/protocol';
import type { Cell, Report } from '../../../src/model/report';
import { h } from '../../shared/dom';
import { connect } from '../../shared/messaging';
import type { TabContext } from '../tab';
import { Task } from '../task';
import { ReportView } from './report-view';

export const host = connect<ChecksProtocol>();

/** What the form amounts to: a request, or what is still missing from one. */
export type Question<Request> = { request: Request } | { missing: string; actions: HTMLElement[] };

interface Definition<Request> {
  form: HTMLElement;
  needsResponse?: boolean;
  /** Brings the form up to date with the choices, and reads it. */
  question(): Question<Request>;
  ask(request: Request, supervision: Supervision): Promise<Report>;
  /** By table: what choosing one of its rows does. */
  onSelect?: Record<string, (row: Cell[]) => void>;
}

export interface Section {
  element: HTMLElement;
  /** Asks again, unless the question is the one last asked. */
  update(): void;
  /** The files have changed, so the last answer no longer stands. */
  invalidate(): void;
  /** A command opened the section: starts on what is missing, if anything is. */
  prompt(): void;
}

const BLOCKED = { missing: 'The check runs once the problem above is settled.', actions: [] };

export function section<Request>(context: TabContext, definition: Definition<Request>): Section {
  const task = new Task();
  const view = new ReportView({
    onCopy: (markdown) => host.request('checksCopy', markdown),
    onSelect: definition.onSelect,
  });
  const element = h('div', { class: 'stack' }, definition.form, task.element, view.element);
  let asked: string | undefined;
  let offered: HTMLElement[] = [];

  function invalidate(): void {
    asked = undefined;
    task.stop();
  }

  function run(request: Request): Promise<void> {
    view.markStale();
    return task.run({
      stage: 'Checking',
      signal: context.signal(),
      perform: async (supervision) =>
        view.show(await definition.ask(request, supervision), context.summary().notices),
      onStop: () => view.hide(),
    });
  }

  function update(): void {
    const { problem } = context.summary();
    const blocked = problem && (problem.code !== 'no-response' || definition.needsResponse);
    const fromForm = definition.question();
    const question = blocked ? BLOCKED : fromForm;
    offered = 'missing' in question ? question.actions : [];
    if ('missing' in question) {
      invalidate();
      view.hide();
      task.status.empty(question.missing, ...offered);
    } else if (JSON.stringify(question.request) !== asked) {
      asked = JSON.stringify(question.request);
      void run(question.request);
    }
  }

  function prompt(): void {
    if (offered.length === 1) {
      offered[0].click();
    } else {
      offered[0]?.focus();
    }
  }

  return { element, update, invalidate, prompt };
}

/** Choices that are kept for each file. `change` merges some in, and tells `onChange`. */
export function choices<Choices extends object>(
  context: TabContext,
  key: string,
  onChange: () => void,
): { read(): Partial<Choices>; change(changed: Partial<Choices>): void } {
  const read = (): Partial<Choices> => context.remembered<Partial<Choices>>(key) ?? {};
  return {
    read,
    change(changed) {
      context.remember(key, { ...read(), ...changed });
      onChange();
    },
  };
}
