/** The page's half of every view: see src/editor/view.ts for the other. */
import { CancelledError } from '../../src/model/core/errors';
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
} from '../../src/model/protocol/protocol';
import { pack, unpack } from '../../src/model/protocol/wire';

type Arguments<Params> = undefined extends Params
  ? [params?: Params, supervision?: Supervision]
  : [params: Params, supervision?: Supervision];

type Ask<P extends Protocol> = <Name extends RequestName<P>>(
  name: Name,
  ...rest: Arguments<ParamsOf<P['requests'][Name]>>
) => Promise<AnswerOf<P['requests'][Name]>>;

export interface Connection<P extends Protocol> {
  request: Ask<P>;
  on<Name extends EventName<P>>(name: Name, listener: (payload: P['events'][Name]) => void): void;
}

interface Pending extends Supervision {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

const editor = acquireVsCodeApi();
const events = new EventTarget();
const pending = new Map<number, Pending>();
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

function on(name: string, listener: (payload: unknown) => void): void {
  events.addEventListener(name, (event) => listener((event as CustomEvent).detail));
}

/** The page's one channel to the extension host, typed by a protocol. */
export function connect<P extends Protocol>(): Connection<P> {
  return { request, on } as Connection<P>;
}

/** What the host gets back to restore this panel after a window reload. */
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
