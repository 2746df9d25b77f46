/** The answer in one sentence, the notices beside it, and what shows while there is no answer. */
import { CancelledError } from '../../src/model/core/errors';
import { formatPercent } from '../../src/model/core/format';
import type { Notice } from '../../src/model/core/notice';
import type { Advice, Remedy } from '../../src/model/core/remedy';
import { withControls } from '../../src/model/data/view-terms';
import type { Progress } from '../../src/model/protocol/protocol';
import type { SetAside } from '../../src/model/view/set-aside';
import { button } from './controls';
import { type Child, h } from './dom';

export interface Headline {
  readonly element: HTMLElement;
  set(text: string, tone?: 'good' | 'warning' | 'bad'): void;
}

export function headline(): Headline {
  const element = h('p', { class: 'headline', 'aria-live': 'polite' });
  return {
    element,
    set(text, tone) {
      element.textContent = text;
      element.className = tone ? `headline toned ${tone}` : 'headline';
    },
  };
}

/** What a click on a remedy's button does, or undefined if the view cannot make that choice. */
export type Remedier = (remedy: Remedy) => (() => void) | undefined;

/** Capitals as on the editor's own buttons. A name in quotation marks stays as it is. */
function buttonLabel({ label, value }: Remedy): string {
  const capitalised = label.replace(/"(?:\\.|[^"])*"|\S+/g, (word) =>
    /^(a|an|and|as|by|for|from|in|of|the|to)$/.test(word)
      ? word
      : word[0].toUpperCase() + word.slice(1),
  );
  return value === undefined ? `${capitalised}…` : capitalised;
}

/** A message in the view's terms. Its remedies are buttons where they can be, and else sentences. */
function present({ message, remedies = [] }: Advice, remedier?: Remedier): [string, Child[]] {
  const buttons = remedies.map((remedy) => {
    const onClick = remedier?.(remedy);
    return onClick && button(buttonLabel(remedy), onClick);
  });
  return [withControls({ message, remedies: remedies.filter((_, k) => !buttons[k]) }), buttons];
}

export interface NoticeList {
  readonly element: HTMLElement;
  set(notices: readonly Notice[]): void;
}

export function noticeList(remedier?: Remedier): NoticeList {
  const element = h('ul', { class: 'notices', 'aria-label': 'Notices' });
  const item = (notice: Notice): HTMLElement =>
    h('li', { 'data-code': notice.code }, ...present(notice, remedier).flat());
  return { element, set: (notices) => element.replaceChildren(...notices.map(item)) };
}

/** The choices that no longer apply. Each comes back when it does, unless it is forgotten. */
export function setAsideList(forget: (choice: SetAside) => void): {
  readonly element: HTMLElement;
  set(choices: readonly SetAside[]): void;
} {
  const element = h('ul', { class: 'notices warning', 'aria-label': 'Choices set aside' });
  const item = (choice: SetAside): HTMLElement =>
    h(
      'li',
      { 'data-code': choice.code },
      withControls(choice),
      button('Forget It', () => forget(choice)),
    );
  return { element, set: (choices) => element.replaceChildren(...choices.map(item)) };
}

export interface Status {
  readonly element: HTMLElement;
  clear(): void;
  empty(message: string, ...actions: Child[]): void;
  /** Appears after a moment, so that quick work does not flicker. */
  loading(progress: Progress | string, cancel?: () => void): void;
  /** Leaves things as they are for a `CancelledError`, since newer work is usually under way. */
  error(error: unknown, ...actions: Child[]): void;
}

export function status(remedier?: Remedier): Status {
  const element = h('div', { class: 'status' });

  // These outlive each report of progress, so that Cancel keeps the focus and takes a click.
  const bar = h('progress', { 'aria-label': 'Progress' });
  const stageText = h('span');
  let onCancel: (() => void) | undefined;
  const cancelButton = button('Cancel', () => onCancel?.());
  const loadingBox = h('div', { class: 'loading' }, bar, stageText, cancelButton);

  function show(attributes: Record<string, string>, message: string, actions: Child[]): void {
    const row = actions.some(Boolean) && h('div', { class: 'row' }, ...actions);
    element.replaceChildren(h('div', attributes, h('p', {}, message), row));
  }

  return {
    element,
    clear: () => element.replaceChildren(),
    empty: (message, ...actions) => show({ class: 'empty' }, message, actions),

    loading(progress, cancel) {
      const { stage, fraction }: Progress =
        typeof progress === 'string' ? { stage: progress } : progress;
      const share = fraction === undefined ? '' : ` ${formatPercent(fraction, 0)}`;
      stageText.textContent = `${stage.replace(/…$/, '')}…${share}`;
      if (fraction === undefined) {
        bar.removeAttribute('value');
      } else {
        bar.value = fraction;
      }
      onCancel = cancel;
      cancelButton.hidden = !cancel;
      if (!element.contains(loadingBox)) {
        element.replaceChildren(loadingBox);
      }
    },

    error(error, ...actions) {
      if (!(error instanceof CancelledError)) {
        const { message = String(error), remedies } = (error ?? {}) as Partial<Advice>;
        const [text, buttons] = present({ message, remedies }, remedier);
        show({ class: 'error', role: 'alert' }, text, [...buttons, ...actions]);
      }
    },
  };
}
