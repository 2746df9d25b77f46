import type { CommandChoices } from '../../src/model/data/data-options';
import type { TableCell } from '../../src/model/data/dataset';

export type { DatasetState as TabContext } from './state';

export interface TabCommand extends Omit<CommandChoices, 'path'> {
  /** How the command's result differs from what the tab shows, if it does. */
  caveat?: string;
}

export interface Tab {
  element: HTMLElement;
  /** The tab is visible, and the data or the choices are new to it. */
  refresh(): void;
  /** A command asked for this part of the tab. Comes after `refresh`. */
  reveal?(section: string): void;
  showCell?(cell: TableCell): void;
  /** The terminal command that gives what the tab shows, without the data's own options. */
  command?(): Promise<TabCommand>;
}
