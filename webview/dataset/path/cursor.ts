/** Where the Path tab's cursor stands, from what the user chose and what is known so far. */
import type { PathOutline, Validation } from '../../../src/model/path/path';

/** Until cross-validation or the user says otherwise, the cursor shows about this many variables. */
const FIRST_SIZE = 5;

export type CursorRule = 'fit1se' | 'fitMin';

/** A rule follows cross-validation. A number holds only for the subject that gave it its meaning. */
export type CursorChoice = { rule: CursorRule } | { subject: string; position: number };

export interface CursorPlace {
  /** Undefined while cross-validation is finding it. */
  position?: number;
  /** Of a relaxed path that is cross-validated: its rule's blend, or else that of λ_1se. */
  gamma?: number;
  /** The rule that it follows, if any. */
  rule?: CursorRule;
  /** Why it is not where the user put it. */
  setAside?: string;
}

interface Known {
  subject: string;
  outline: PathOutline;
  validation: Validation | 'running' | undefined;
}

const RULE_NAMES = { fit1se: 'λ_1se', fitMin: 'λ_min' };

export function placeCursor(choice: CursorChoice | undefined, known: Known): CursorPlace {
  if (choice && 'rule' in choice) {
    const place = byRule(choice.rule, known);
    const setAside = `${RULE_NAMES[choice.rule]} is set aside until cross-validation has a result.`;
    return place.rule ? place : { ...place, setAside };
  }
  const { outline } = known;
  if (
    choice?.subject === known.subject &&
    withinPath(choice.position, outline) === choice.position
  ) {
    return { position: choice.position, gamma: byRule('fit1se', known).gamma };
  }
  const past = `lies past the end of this path${outline.end.reason === 'unfinished' ? ' so far' : ''}`;
  const reason = choice?.subject === known.subject ? past : 'was on another path';
  const setAside = choice && `The place that you chose ${reason}, and is set aside.`;
  return { ...byRule('fit1se', known), setAside };
}

/** The nearest place that the path answers for. A whole grid or list of sizes takes its nearest step. */
export function withinPath(position: number, { shape, steps, end }: PathOutline): number {
  if (shape !== 'knots' && end.reason !== 'unfinished') {
    return Math.max(position, 0);
  }
  return shape === 'sizes'
    ? Math.min(Math.max(position, 0), steps.length - 1)
    : Math.max(position, end.lambda ?? 0);
}

function byRule(rule: CursorRule, { outline, validation }: Known): CursorPlace {
  if (validation === undefined) {
    return { position: firstPosition(outline) };
  }
  if (validation === 'running') {
    return { rule };
  }
  const { position, gamma } = validation[rule];
  return { rule, position, gamma };
}

export function firstPosition({ steps, end }: PathOutline): number {
  const step = steps.find(({ size }) => size > FIRST_SIZE) ?? steps.at(-1);
  return step ? (step.lambda ?? step.size) : (end.lambda ?? 0);
}
