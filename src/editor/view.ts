/** The extension host's half of every view: see webview/shared/messaging.ts for the other. */
import * as vscode from 'vscode';
import {
  type AnswerOf,
  type EventName,
  type HostMessage,
  type ParamsOf,
  type Protocol,
  type Supervision,
  toFailure,
  type ViewMessage,
} from '../model/protocol/protocol';
import { pack, unpack } from '../model/protocol/wire';
import { showError } from './errors';
import type { Host } from './host';
import { loadPage, type ViewName } from './page';

type Handler<Params, Answer> = (
  params: Params,
  supervision: Required<Supervision>,
) => Answer | PromiseLike<Answer>;

export type Handlers<P extends Protocol> = {
  [Name in keyof P['requests']]: Handler<
    ParamsOf<P['requests'][Name]>,
    AnswerOf<P['requests'][Name]>
  >;
};

export type Send<P extends Protocol> = <Name extends EventName<P>>(
  name: Name,
  payload: P['events'][Name],
) => void;

export function createPanel(
  name: ViewName,
  title: string,
  column: Parameters<typeof vscode.window.createWebviewPanel>[2] = vscode.ViewColumn.Active,
): vscode.WebviewPanel {
  // A hidden page would otherwise be dropped, with its zoom and the messages sent meanwhile.
  const options = { retainContextWhenHidden: true };
  return vscode.window.createWebviewPanel(`lassoLens.${name}`, title, column, options);
}

export function attachView(host: Host, panel: vscode.WebviewPanel, name: ViewName): View {
  const view = new View(panel);
  panel.iconPath = vscode.Uri.joinPath(host.context.extensionUri, 'media', 'icon.png');
  loadPage(panel.webview, host.context.extensionUri, name);
  return view;
}

export class View {
  private readonly lifetime = new AbortController();
  private readonly handlers = new Map<string, Handler<unknown, unknown>>();
  private readonly running = new Map<number, AbortController>();
  private readonly readyListeners: (() => unknown)[] = [];
  /** Messages that wait for the page to say that it is ready. */
  private backlog: HostMessage[] | undefined = [];

  constructor(readonly panel: vscode.WebviewPanel) {
    const listener = panel.webview.onDidReceiveMessage((message: ViewMessage) =>
      this.receive(unpack(message)),
    );
    panel.onDidDispose(() => {
      listener.dispose();
      this.lifetime.abort();
      this.abandonRequests();
    });
  }

  /** Aborts when the panel closes. */
  get signal(): AbortSignal {
    return this.lifetime.signal;
  }

  /** Answers one protocol's requests, and gives the function that sends its events. */
  serve<P extends Protocol>(handlers: Handlers<P>): Send<P> {
    for (const [name, handler] of Object.entries(handlers)) {
      this.handlers.set(name, handler as Handler<unknown, unknown>);
    }
    return (name, payload) => this.post({ type: 'event', name, payload });
  }

  /** Called at each load of the page. Moving a panel to another window loads it again. */
  onReady(listener: () => unknown): void {
    this.readyListeners.push(listener);
  }

  private receive(message: ViewMessage): void {
    switch (message.type) {
      case 'ready':
        return this.greet();
      case 'request':
        return void this.answer(message.id, message.name, message.params);
      case 'cancel':
        return this.running.get(message.id)?.abort();
    }
  }

  private greet(): void {
    this.abandonRequests();
    const backlog = this.backlog ?? [];
    this.backlog = undefined;
    backlog.forEach((message) => this.post(message));
    this.readyListeners.forEach((listener) => Promise.resolve().then(listener).catch(showError));
  }

  private async answer(id: number, name: string, params: unknown): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const reply = (message: HostMessage): void => (signal.aborted ? undefined : this.post(message));

    this.running.set(id, controller);
    try {
      const handler = this.handlers.get(name);
      if (!handler) {
        throw new Error(`This view cannot answer "${name}".`);
      }
      const value = await handler(params, {
        signal,
        onProgress: (progress) => reply({ type: 'progress', id, progress }),
      });
      reply({ type: 'result', id, value });
    } catch (error) {
      reply({ type: 'failure', id, failure: toFailure(error) });
    } finally {
      // A page that has loaded again numbers its requests afresh.
      if (this.running.get(id) === controller) {
        this.running.delete(id);
      }
    }
  }

  private abandonRequests(): void {
    this.running.forEach((controller) => controller.abort());
    this.running.clear();
  }

  private post(message: HostMessage): void {
    if (this.backlog) {
      this.backlog.push(message);
    } else if (!this.signal.aborted) {
      void this.panel.webview.postMessage(pack(message));
    }
  }
}
