/** What was asked of a stored path, and how its outcome serves a file that asks less. */
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { drawMeasureName } from '../../../experiments/measures/of-the-draw';
import { measureName, QUANTITIES } from '../../../experiments/measures/quantities';
import { isFitted, type PathRequirements } from '../../../experiments/run/prepared-setting';
import type { Outcome } from '../../../experiments/run/walk';

/** A new requirement does not compile until it is here. Teach it to `covers` and `narrowed` too. */
const askedShape = {
  fullPower: z.literal(true),
  paths: z.literal(true),
  wholePaths: z.literal(true),
  byLambda: z.literal(true),
  crossValidation: z.literal(true),
  basisPursuit: z.literal(true),
  places: z.array(
    z.strictObject({ at: z.enum(['Tpp', 'Fdp', 'Lambda', 'ScaledLambda']), value: z.number() }),
  ),
  ofDraw: z.array(z.strictObject({ of: z.string(), value: z.number().optional() })),
  gradientsAtTpp: z.number(),
} satisfies Record<keyof PathRequirements, z.ZodType>;

export const askedSchema = z.strictObject(askedShape).partial();

/** The requirements of one replicate. */
export type Asked = z.output<typeof askedSchema>;

/**
 * A plot of the first ten paths asks nothing more of the eleventh. What is not asked is left out,
 * so that a new kind of requirement leaves the keys of old stores as they are.
 */
export function askedOf(required: PathRequirements, replicate: number): Asked {
  const own = {
    ...required,
    paths: replicate < required.paths,
    wholePaths: replicate < required.wholePaths,
  };
  const isAsked = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== false && value !== undefined;
  return Object.fromEntries(Object.entries(own).filter(([, value]) => isAsked(value)));
}

/** A cut or a notice may have come from a part of the path that a shorter walk never sees. */
export function canBeNarrowed({ cut, notices = [] }: Outcome): boolean {
  return !cut && notices.length === 0;
}

/** The measures that are recorded only when they are asked for. */
function askedMeasures({
  basisPursuit,
  crossValidation,
  places = [],
  ofDraw = [],
}: Asked): string[] {
  const rules = crossValidation ? (['cvMin', 'cv1se'] as const) : [];
  return [
    ...(basisPursuit ? ['basisPursuit'] : []),
    ...[...rules, ...places].flatMap((where) =>
      Object.keys(QUANTITIES).map((quantity) => measureName(quantity, where)),
    ),
    ...ofDraw.map(drawMeasureName),
  ];
}

function fitsOf({ crossValidation, places = [] }: Asked): unknown[] {
  return [...(crossValidation ? ['crossValidation'] : []), ...places.filter(isFitted)];
}

/** Whether `narrowed` turns an outcome for `held` into the very outcome for `wanted`. */
export function covers(held: Asked, wanted: Asked): boolean {
  const measures = new Set(askedMeasures(held));
  return (
    // A path that is drawn may end wherever its walk did.
    !wanted.paths &&
    !wanted.wholePaths &&
    (['fullPower', 'byLambda', 'gradientsAtTpp'] as const).every(
      (key) => wanted[key] === undefined || wanted[key] === held[key],
    ) &&
    // A fit starts from the one before it, so its last bits depend on which others are made.
    (fitsOf(wanted).length === 0 || isDeepStrictEqual(fitsOf(wanted), fitsOf(held))) &&
    askedMeasures(wanted).every((name) => measures.has(name))
  );
}

/** Takes out of each outcome what only `held` asked for. */
export function narrowed(outcomes: Outcome[], held: Asked, wanted: Asked): Outcome[] {
  const kept = new Set(askedMeasures(wanted));
  const dropped = new Set(askedMeasures(held).filter((name) => !kept.has(name)));
  const unknown = wanted.fullPower ? [] : ['fdpAtFullPower', 'perfectRecovery'];
  return outcomes.map(({ measures, fdpByTpp, byLambda, gradients }) => ({
    measures: Object.fromEntries(
      Object.entries(measures)
        .filter(([name]) => !dropped.has(name))
        .map(([name, value]) => [name, unknown.includes(name) ? null : value]),
    ),
    fdpByTpp: wanted.fullPower && fdpByTpp,
    byLambda: wanted.byLambda && byLambda,
    gradients: wanted.gradientsAtTpp === undefined ? undefined : gradients,
  }));
}
