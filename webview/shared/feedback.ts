/** The answer in one sentence, the notices beside it, and what shows while there is no answer. */
import { CancelledError } from '../../src/model/errors';
import { formatPercent } from '../../src/model/format';
import type { Notice } from '../../src/model/notice';
import type { Progress } from '../../src/model/protocol';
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

export interface NoticeList {
  readonly element: HTMLElement;
  set(notices: readonly Notice[]): void;
}

export function noticeList(): NoticeList {
  const element = h('ul', { class: 'notices', 'aria-label': 'Notices' });
  return {
    element,
    set: (notices) =>
      element.replaceChildren(
        ...notices.map(({ code, message }) => h('li', { 'data-code': code }, message)),
      ),
  };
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

export function status(): Status {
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
        const message = (error as Partial<Error> | undefined)?.message ?? String(error);
        show({ class: 'error', role: 'alert' }, message, actions);
      }
    },
  };
}
