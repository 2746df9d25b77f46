/** One check: its form, then its answer, or what stands in for the answer. */
import type { ChecksProtocol } from '../../../src/model/checks-protocol';
import { CancelledError } from '../../../src/model/errors';
import type { Supervision } from '../../../src/model/protocol';
import type { Cell, Report } from '../../../src/model/report';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import { status } from '../../shared/feedback';
import { connect } from '../../shared/messaging';
import type { TabContext } from '../tab';
import { ReportView } from './report-view';

export const host = connect<ChecksProtocol>();

/** What the form amounts to: a request, or what is still missing from one. */
export type Question<Request> = { request: Request } | { missing: string; actions: HTMLElement[] };

interface Definition<Request> {
  form: HTMLElement;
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

export function section<Request>(context: TabContext, definition: Definition<Request>): Section {
  const state = status();
  const view = new ReportView({
    onExport: (request) => context.exportFigure(request),
    onCopy: (markdown) => host.request('checksCopy', markdown),
    onSelect: definition.onSelect,
  });
  const element = h('div', { class: 'stack' }, definition.form, state.element, view.element);
  let asked: string | undefined;
  let running = new AbortController();

  function invalidate(): void {
    asked = undefined;
    running.abort();
  }

  function retry(): void {
    invalidate();
    update();
  }

  async function run(request: Request): Promise<void> {
    const own = (running = new AbortController());
    const cancel = (): void => own.abort();
    state.loading('Checking', cancel);
    view.markStale();
    try {
      const report = await definition.ask(request, {
        signal: AbortSignal.any([own.signal, context.signal()]),
        onProgress: (progress) => state.loading(progress, cancel),
      });
      if (own === running) {
        state.clear();
        view.show(report);
      }
    } catch (error) {
      if (own === running) {
        view.hide();
        if (error instanceof CancelledError) {
          state.empty('The check was cancelled.', button('Check Again', retry));
        } else {
          state.error(error, button('Check Again', retry));
        }
      }
    }
  }

  function update(): void {
    const question = definition.question();
    if ('missing' in question) {
      invalidate();
      running = new AbortController();
      view.hide();
      state.empty(question.missing, ...question.actions);
    } else if (JSON.stringify(question.request) !== asked) {
      running.abort();
      asked = JSON.stringify(question.request);
      void run(question.request);
    }
  }

  function prompt(): void {
    const actions = state.element.querySelectorAll<HTMLElement>('.empty vscode-button');
    if (actions.length === 1) {
      actions[0].click();
    } else {
      actions[0]?.focus();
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

/** A button under a label, which shows what was chosen with it. */
export function chooser(
  label: string,
  onClick: () => unknown,
): { element: HTMLElement; show(text: string, title?: string): void } {
  const face = button('', onClick);
  return {
    element: h('div', { class: 'field' }, h('span', { class: 'muted' }, label), face),
    show(text, title = '') {
      face.textContent = text;
      face.title = title;
      face.setAttribute('aria-label', `${label}: ${text}`);
    },
  };
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}
