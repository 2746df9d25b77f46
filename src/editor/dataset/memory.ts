/** The choices made for each file. They stay in the editor's storage: nothing is written beside it. */
import type * as vscode from 'vscode';
import type { Memory } from '../../model/dataset-protocol';

const KEY = 'dataset.choices';
const MOST_FILES = 200;

type Entry = [path: string, memory: Memory];

export function recall(store: vscode.Memento, path: string): Memory {
  return store.get<Entry[]>(KEY, []).find(([known]) => known === path)?.[1] ?? {};
}

/** Forgets the file that was least recently used, once there are too many. */
export function remember(store: vscode.Memento, path: string, memory: Memory): Thenable<void> {
  const others = store.get<Entry[]>(KEY, []).filter(([known]) => known !== path);
  return store.update(KEY, [[path, memory], ...others].slice(0, MOST_FILES));
}
