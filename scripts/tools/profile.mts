import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
};

/** A profile is a folder with all of an editor's state, so that the user's own is left alone. */
export function profileFlags(profile: string): string[] {
  return [`--user-data-dir=${profile}`, `--extensions-dir=${path.join(profile, 'extensions')}`];
}

export function writeSettings(profile: string, settings: object = {}): void {
  const folder = path.join(profile, 'User');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'settings.json'), JSON.stringify({ ...QUIET, ...settings }));
}
