/** The page's half of every view: see src/editor/view.ts for the other. */
import { CancelledError } from '../../src/model/errors';
import {
  type AnswerOf,
  type EventName,
  fromFailure,
  type HostMessage,
  type ParamsOf,
  type Protocol,
  type RequestName,
  type Supervision,
  type ViewMessage,
} from '../../src/model/protocol';
import { pack, unpack } from '../../src/model/wire';

type Arguments<Params> = undefined extends Params
  ? [params?: Params, supervision?: Supervision]
  : [params: Params, supervision?: Supervision];

type Ask<P extends Protocol> = <Name extends RequestName<P>>(
  name: Name,
  ...rest: Arguments<ParamsOf<P['requests'][Name]>>
) => Promise<AnswerOf<P['requests'][Name]>>;

export interface Connection<P extends Protocol> {
  request: Ask<P>;
  /** Cancels the previous `latest` of this name, so that no stale answer arrives. */
  latest: Ask<P>;
  /** For sliders: lets the running request finish, and cancels all but the newest that waits. */
  paced: Ask<P>;
  on<Name extends EventName<P>>(name: Name, listener: (payload: P['events'][Name]) => void): void;
}

interface Pending extends Supervision {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

const editor = acquireVsCodeApi();
const events = new EventTarget();
const pending = new Map<number, Pending>();
const latestByName = new Map<string, AbortController>();
const pacedByName = new Map<string, Promise<unknown>>();
let nextId = 0;

function post(message: ViewMessage): void {
  editor.postMessage(pack(message));
}

function receive(message: HostMessage): void {
  switch (message.type) {
    case 'result':
      return pending.get(message.id)?.resolve(message.value);
    case 'failure':
      return pending.get(message.id)?.reject(fromFailure(message.failure));
    case 'progress':
      return pending.get(message.id)?.onProgress?.(message.progress);
    case 'event':
      events.dispatchEvent(new CustomEvent(message.name, { detail: message.payload }));
  }
}

function request(name: string, params?: unknown, supervision: Supervision = {}): Promise<unknown> {
  const { signal } = supervision;
  if (signal?.aborted) {
    return Promise.reject(new CancelledError());
  }
  const id = nextId++;
  const cancel = (): void => {
    post({ type: 'cancel', id });
    pending.get(id)?.reject(new CancelledError());
  };
  return new Promise((resolve, reject) => {
    pending.set(id, { ...supervision, resolve, reject });
    signal?.addEventListener('abort', cancel);
    post({ type: 'request', id, name, params });
  }).finally(() => {
    pending.delete(id);
    signal?.removeEventListener('abort', cancel);
  });
}

function latest(name: string, params?: unknown, supervision: Supervision = {}): Promise<unknown> {
  const controller = new AbortController();
  latestByName.get(name)?.abort();
  latestByName.set(name, controller);
  const signal = AbortSignal.any([controller.signal, supervision.signal ?? controller.signal]);
  return request(name, params, { ...supervision, signal });
}

function paced(name: string, params?: unknown, supervision?: Supervision): Promise<unknown> {
  const previous = pacedByName.get(name);
  const answer: Promise<unknown> = Promise.allSettled([previous]).then(() =>
    pacedByName.get(name) === answer
      ? request(name, params, supervision)
      : Promise.reject(new CancelledError()),
  );
  pacedByName.set(name, answer);
  return answer;
}

function on(name: string, listener: (payload: unknown) => void): void {
  events.addEventListener(name, (event) => listener((event as CustomEvent).detail));
}

/** The page's one channel to the extension host, typed by a protocol. */
export function connect<P extends Protocol>(): Connection<P> {
  return { request, latest, paced, on } as Connection<P>;
}

/** What `saveState` last kept, which outlives a window reload. */
export function loadState<State>(): State | undefined {
  return (editor.getState() ?? undefined) as State | undefined;
}

export function saveState(state: unknown): void {
  editor.setState(state);
}

window.addEventListener('message', (event) => receive(unpack(event.data)));
window.addEventListener('unhandledrejection', (event) => {
  if (event.reason instanceof CancelledError) {
    event.preventDefault();
  }
});
post({ type: 'ready' });
