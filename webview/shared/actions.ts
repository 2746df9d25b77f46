/** Each action answers, in one line at the foot of the page, where it is always in sight. */
import { CancelledError } from '../../src/model/core/errors';
import { withControls } from '../../src/model/data/view-terms';
import { h } from './dom';

/** In milliseconds. An answer stays long enough to be read; an error, until something changes. */
const LEAST_STAY = 5000;
const STAY_PER_CHARACTER = 60;

const text = h('p');
const close = h('button', { 'aria-label': 'Dismiss', title: 'Dismiss', onclick: dismiss }, '×');
const line = h('div', { class: 'action-answer', hidden: true }, text, close);
const announcer = h('div', { role: 'status' }, line);
let timer: ReturnType<typeof setTimeout> | undefined;

function dismiss(): void {
  clearTimeout(timer);
  line.hidden = true;
  text.textContent = '';
}

function say(message: string, tone: 'good' | 'bad' | 'waiting'): void {
  dismiss();
  text.textContent = message;
  line.className = `action-answer ${tone}`;
  line.hidden = false;
  if (tone === 'good') {
    timer = setTimeout(dismiss, LEAST_STAY + STAY_PER_CHARACTER * message.length);
  }
}

function sayError(error: unknown): void {
  if (!(error instanceof CancelledError)) {
    say(error instanceof Error ? withControls(error) : String(error), 'bad');
  }
}

/** Shows how an action ends: the sentence that it gives, if any, or its error. Never rejects. */
export async function answer(action: Promise<unknown>): Promise<void> {
  dismiss();
  try {
    const outcome = await action;
    if (typeof outcome === 'string' && outcome !== '') {
      say(outcome, 'good');
    }
  } catch (error) {
    sayError(error);
  }
}

/** Says that an action has to wait, for as long as it does. */
export async function waitFor<Value>(work: Promise<Value>): Promise<Value> {
  const notice = setTimeout(() => say('Waiting for the result…', 'waiting'), 300);
  try {
    return await work;
  } finally {
    clearTimeout(notice);
    if (line.classList.contains('waiting')) {
      dismiss();
    }
  }
}

document.body.append(announcer);
document.addEventListener('input', () => line.classList.contains('bad') && dismiss());
// These are faults of ours. They are shown, and stay uncaught so that the tests fail on them.
window.addEventListener('unhandledrejection', ({ reason }) => sayError(reason));
window.addEventListener('error', ({ error }) => error && sayError(error));
