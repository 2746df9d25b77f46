/** All that there is to say about a kind of plot. Each is a file in kinds/, listed in index.ts. */
import type * as z from 'zod';
import type { KeyPath } from '../spec/issue';
import type { PanelKeys, TheoryCurve } from '../spec/panel-keys';
import type { Setting } from '../spec/setting';
import type { Label, Panel } from '../../model/figure/figure';
import { parseLabel, plain } from '../../model/figure/label';
import type { MethodSpec } from '../methods';
import type { Subject } from '../results/dimensions';
import type { Finding } from '../results/findings';
import type { PathRequirements } from '../run/prepared-setting';
import type { RunStyle, SettingLook } from './styles';

/** What one panel is drawn from. */
export interface Drawing<OwnKeys = unknown> {
  keys: PanelKeys & OwnKeys;
  findings: Finding[];
  /** Parallel to `findings`, with mathematics between dollar signs. */
  names: string[];
  /** The same for all of its facets together. Without facets, they are the panel's own. */
  whole: Pick<Drawing, 'findings' | 'names'>;
  /** What the kind's `curves` gave. */
  curves: TheoryCurve[];
  amongPanels: boolean;
  /** Of any of the `whole`'s findings. */
  styleOf(finding: Finding): RunStyle;
}

/** What decides which plots a file gets when it lists none. */
export interface Outline {
  /** Whether there is more than one replicate, a sweep, or a list of theory curves. */
  repeats: boolean;
  sweeps: boolean;
  hasCurves: boolean;
  /** Whether a curve for each run is legible, if need be in facets; or a histogram, in one panel. */
  curvesFit: boolean;
  detailsFit: boolean;
}

export interface PlotKind<OwnKeys = unknown> {
  /** Its caption and hover help. Mathematics is between dollar signs. */
  shows: string;
  /** The keys that only this kind takes. */
  keys?: z.ZodType<OwnKeys> & z.ZodObject;
  /** How far it reads each path. Null if it reads none. */
  readsTo: 'first-false' | 'full-power' | null;
  /** What else a run must record for it. */
  requires?(keys: PanelKeys & OwnKeys): Partial<Omit<PathRequirements, 'fullPower'>>;
  /** The measures that it draws, which runs then compute. */
  measures?(keys: PanelKeys & OwnKeys): string[];
  /** Left out, it shows any method. */
  canShow?(method: MethodSpec, keys: PanelKeys & OwnKeys): boolean;
  /** Why it cannot draw this setting, in words that follow 'A "paths" plot'. */
  obstacle?(setting: Setting): string | undefined;
  /** Throws a `KeyError`, below `at`, if its own keys do not suit the runs that it picks. */
  check?(keys: PanelKeys & OwnKeys, picked: Subject[], at: KeyPath): void;
  /** The swept key along its horizontal axis, if it has one. */
  axisKey?(keys: PanelKeys & OwnKeys, sweptKeys: string[]): string;
  /** What is free to tell a method's settings apart. */
  settingsBy?: SettingLook;
  isStandard?(outline: Outline): boolean;
  /** The theory curves that it draws in place of runs, given the file's. */
  curves?(keys: PanelKeys, listed: TheoryCurve[]): TheoryCurve[];
  /** Words that follow `shows` in a caption. */
  detail?(drawing: Drawing<OwnKeys>): string;
  /** In place of both. */
  caption?(drawing: Drawing<OwnKeys>): string;
  draw(drawing: Drawing<OwnKeys>): Panel;
}

export interface Identity extends RunStyle {
  name: string;
  legend: Label;
}

export function identityOf({ findings, names, styleOf }: Drawing, name: string): Identity {
  const style = styleOf(findings[names.indexOf(name)]);
  return { name: plain(name), legend: parseLabel(name), ...style };
}
