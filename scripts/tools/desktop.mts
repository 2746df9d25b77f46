import { existsSync } from 'node:fs';
import { engines } from '../../package.json';
import { findProgram } from './programs.mts';

/**
 * What @vscode/test-electron downloads: the oldest VS Code that the manifest allows. It cannot start
 * the newest on macOS.
 */
export const OLDEST_EDITOR = { version: engines.vscode.replace('^', '') };

const MAC_APPLICATION = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';

/** The `code` command of an installed VS Code, where there is a screen to show it on. */
export function findDesktopEditor(): string | undefined {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) {
    return undefined;
  }
  return findProgram('code', 'code-insiders', 'codium') ?? [MAC_APPLICATION].find(existsSync);
}
