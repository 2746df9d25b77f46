import type * as vscode from 'vscode';
import type { Runner } from '../jobs/runner';
import type { ChoiceStore } from './choices/store';
import type { Problems } from './problems';

/** What every feature of the editor shares. */
export interface Host {
  context: vscode.ExtensionContext;
  runner: Runner;
  problems: Problems;
  choices: ChoiceStore;
}

/** A feature's commands. The key `show` of the feature `diagram` is `lassoLens.diagram.show`. */
export type Commands = Record<string, (host: Host, ...args: never[]) => unknown>;
