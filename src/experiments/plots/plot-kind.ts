/** All that there is to say about a kind of plot. Each is a file in kinds/, listed in index.ts. */
import type * as z from 'zod';
import type { PanelKeys, TheoryCurve } from '../spec/panel-keys';
import type { Setting } from '../spec/setting';
import type { Label, Panel } from '../../model/figure/figure';
import { parseLabel, plain } from '../../model/figure/label';
import type { MethodSpec } from '../methods';
import type { Finding } from '../results/findings';
import type { PathRequirements } from '../run/prepared-setting';

/** What one panel is drawn from. */
export interface Drawing<OwnKeys = unknown> {
  keys: PanelKeys & OwnKeys;
  findings: Finding[];
  /** Parallel to `findings`, with mathematics between dollar signs. */
  names: string[];
  /** What the kind's `curves` gave. */
  curves: TheoryCurve[];
  amongPanels: boolean;
  /** A name's colour, which is the same in all of a figure's panels. */
  colourOf(name: string): number;
}

/** What decides which plots a file gets when it lists none. */
export interface Outline {
  /** Whether there is more than one replicate, a sweep, or a list of theory curves. */
  repeats: boolean;
  sweeps: boolean;
  hasCurves: boolean;
  /** Whether one panel stays legible with a curve, or with a histogram, for each run. */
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
  canShow?(method: MethodSpec): boolean;
  /** Why it cannot draw this setting, in words that follow 'A "paths" plot'. */
  obstacle?(setting: Setting): string | undefined;
  isStandard?(outline: Outline): boolean;
  /** The theory curves that it draws in place of runs, given the file's. */
  curves?(keys: PanelKeys, listed: TheoryCurve[]): TheoryCurve[];
  /** Words that follow `shows` in a caption. */
  detail?(drawing: Drawing<OwnKeys>): string;
  draw(drawing: Drawing<OwnKeys>): Panel;
}

export interface Identity {
  name: string;
  legend: Label;
  colour: number;
}

export function identityOf({ colourOf }: Drawing, name: string): Identity {
  return { name: plain(name), legend: parseLabel(name), colour: colourOf(name) };
}
