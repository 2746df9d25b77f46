import type { Finding } from '../../experiments/findings';
import { plain } from '../../experiments/wording';
import type { PanelKeys } from '../../model/experiment-plots';
import type { Label } from '../../model/figure';
import { parseLabel } from '../../model/label';

/** What one panel is drawn from. */
export interface Drawing {
  keys: PanelKeys;
  findings: Finding[];
  /** Beside `findings`, with mathematics between dollar signs. */
  names: string[];
  /** A name's colour, which is the same in all of a figure's panels. */
  colourOf(name: string): number;
}

export interface Identity {
  name: string;
  legend: Label;
  colour: number;
}

export function identityOf({ colourOf }: Drawing, name: string): Identity {
  return { name: plain(name), legend: parseLabel(name), colour: colourOf(name) };
}
