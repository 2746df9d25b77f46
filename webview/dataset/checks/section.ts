/** One check: its form, then its answer, or what stands in for the answer. */
import type { ChecksProtocol } from '../../../src/model/protocol/checks';
import { type CheckId, type CheckRequests, commandOfCheck } from '../../../src/model/checks/checks';
import { type Cell, type Report, reportMarkdown } from '../../../src/model/core/report';
import type { CommandChoices } from '../../../src/model/data/data-options';
import { withControls } from '../../../src/model/data/view-terms';
import { type SetAside, settingAside } from '../../../src/model/view/set-aside';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import { connect } from '../../shared/messaging';
import { applyRemedy } from '../remedies';
import { ReportView } from '../report-view';
import type { TabContext } from '../tab';

export const host = connect<ChecksProtocol>();

/** What the form amounts to: a request, or what is still missing from one. */
export type Question<Request> = { request: Request } | { missing: string; actions: HTMLElement[] };

interface Definition<Id extends CheckId> {
  id: Id;
  form: HTMLElement;
  needsResponse?: boolean;
  /** Brings the form up to date with the choices, and reads it. */
  question(): Question<CheckRequests[Id]>;
  /** By table: what choosing one of its rows does. */
  onSelect?: Record<string, (row: Cell[]) => void>;
}

interface Checked<Request> {
  value: Report;
  /** The request, less the choices that were set aside. */
  applied: Request;
  setAside: SetAside[];
}

export interface Section {
  element: HTMLElement;
  /** Asks again, unless the question is the one last asked. */
  update(): void;
  /** A command opened the section: starts on what is missing, if anything is. */
  prompt(): void;
  command(): Promise<CommandChoices>;
}

/** In a check these say how the fit was made, and are not the toolbar's. */
const OWN_OPTIONS = ['intercept', 'standardize'];

const BLOCKED = { missing: 'The check runs once the problem above is settled.', actions: [] };

export function section<Id extends CheckId>(
  context: TabContext,
  definition: Definition<Id>,
): Section {
  const { id } = definition;
  const view = new ReportView({
    actions: [button('Copy as Markdown', copy)],
    figureHeight: 280,
    onSelect: definition.onSelect,
  });
  const result = context.result<CheckRequests[Id], Checked<CheckRequests[Id]>>({
    stage: 'Checking',
    content: [view.element],
    fields: [definition.form],
    compute: (asked, supervision) =>
      settingAside(asked, (request) => host.request('checksRun', { id, request }, supervision)),
    show: ({ value: report, setAside }) =>
      view.show(
        { ...report, notices: [...setAside, ...report.notices] },
        context.summary().notices,
      ),
    remedier: (remedy) =>
      OWN_OPTIONS.includes(remedy.option) ? undefined : applyRemedy(context, remedy),
  });
  const element = h('div', { class: 'stack' }, definition.form, result.status, view.element);
  let offered: HTMLElement[] = [];

  async function copy(): Promise<string> {
    const { value: report } = (await result.current()).value;
    await host.request('checksCopy', reportMarkdown(report, withControls));
    return 'Copied.';
  }

  async function command(): Promise<CommandChoices> {
    return commandOfCheck(id, (await result.current()).value.applied);
  }

  function update(): void {
    const { problem } = context.summary();
    const blocked = problem && (problem.code !== 'no-response' || definition.needsResponse);
    const fromForm = definition.question();
    const question = blocked ? BLOCKED : fromForm;
    offered = 'missing' in question ? question.actions : [];
    if ('missing' in question) {
      result.withdraw(question.missing, ...offered);
    } else {
      result.ask(question.request);
    }
  }

  function prompt(): void {
    if (offered.length === 1) {
      offered[0].click();
    } else {
      offered[0]?.focus();
    }
  }

  return { element, update, prompt, command };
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
