/** Both halves of the view protocol, joined by a channel that carries JSON as the editor's does. */
import { afterEach, expect, test, vi } from 'vitest';
import { View } from '../../../src/editor/view';
import { CancelledError, InputError } from '../../../src/model/core/errors';
import { LiveResult } from '../../../src/model/view/live-result';

vi.mock('vscode', () => ({}));
afterEach(() => vi.unstubAllGlobals());

const deliver = (message, receiver) => setImmediate(receiver, JSON.parse(JSON.stringify(message)));

/** Each request of `work` stays open until the test settles its entry of `calls`. */
function openView() {
  const window = new EventTarget();
  let receive, close;
  const view = new View({
    onDidDispose: (listener) => (close = listener),
    webview: {
      onDidReceiveMessage: (listener) => ((receive = listener), { dispose: vi.fn() }),
      postMessage: (message) =>
        deliver(message, (data) => window.dispatchEvent(new MessageEvent('message', { data }))),
    },
  });

  const calls = [];
  const send = view.serve({
    work: (params, supervision) =>
      new Promise((resolve, reject) => calls.push({ params, ...supervision, resolve, reject })),
  });

  async function loadPage() {
    vi.resetModules();
    vi.doMock('../../../src/model/core/errors', () => ({ CancelledError, InputError }));
    vi.stubGlobal('window', window);
    vi.stubGlobal('acquireVsCodeApi', () => ({ postMessage: (sent) => deliver(sent, receive) }));
    return (await import('../../../webview/shared/messaging')).connect();
  }

  const call = (index) => vi.waitUntil(() => calls[index], { timeout: 30_000, interval: 1 });
  return { view, send, calls, call, loadPage, close };
}

test('an event sent before the page is ready still arrives', async () => {
  const { send, loadPage } = openView();
  send('changed', { lambda: Infinity });
  const host = await loadPage();
  expect(await new Promise((resolve) => host.on('changed', resolve))).toEqual({ lambda: Infinity });
});

test('a request reports its progress, and rejects with its InputError', async () => {
  const { call, loadPage } = openView();
  const onProgress = vi.fn();
  const answer = (await loadPage()).request('work', 1, { onProgress });
  const work = await call(0);
  work.onProgress({ stage: 'Reading', fraction: 0.5 });
  work.reject(new InputError('No response.', { code: 'no-response' }));

  await expect(answer).rejects.toMatchObject({ name: 'InputError', code: 'no-response' });
  expect(onProgress.mock.calls).toEqual([[{ stage: 'Reading', fraction: 0.5 }]]);
});

test('fifty quick edits leave only the last result, whatever order they finish in', async () => {
  const { call, calls, loadPage } = openView();
  const host = await loadPage();
  const shown = [];
  const result = new LiveResult({
    compute: (edit, supervision) => host.request('work', edit, supervision),
    show: (value) => shown.push(value),
  });
  Array.from({ length: 50 }, (_, edit) => result.ask(edit));
  await call(49);
  calls.toReversed().forEach(({ params, resolve }) => resolve(params));

  await result.current();
  expect(shown).toEqual([49]);
  expect(calls.filter(({ signal }) => signal.aborted)).toHaveLength(49);
});

test('closing the panel ends its work', async () => {
  const { view, call, close, loadPage } = openView();
  void (await loadPage()).request('work');
  const { signal } = await call(0);
  close();
  expect([signal.aborted, view.signal.aborted]).toEqual([true, true]);
});

test('a page that has loaded again gets no answer meant for the one before', async () => {
  const { call, loadPage } = openView();
  void (await loadPage()).request('work', 'old');
  const old = await call(0);
  const answer = (await loadPage()).request('work', 'new');
  const current = await call(1);
  old.resolve('old');
  current.resolve('new');
  expect(await answer).toBe('new');
});
