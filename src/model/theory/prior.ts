import * as z from 'zod';

export const MOST_EFFECTS = 100;

const effectSchema = z.strictObject({
  value: z
    .number({ error: 'An effect’s value must be a finite number.' })
    .refine((value) => value !== 0, 'An effect cannot be 0: zeros are the nulls, not the signals.')
    .describe('The coefficient of these signals. Any number but 0.'),
  weight: z
    .number({ error: 'An effect’s weight must be a finite number above 0.' })
    .positive()
    .default(1)
    .describe('How common this value is among the signals. Weights are divided by their sum.'),
});

/** A discrete distribution for the coefficients that are not zero. */
export const effectsSchema = z
  .array(effectSchema)
  .min(1, 'Give at least one effect.')
  .max(MOST_EFFECTS, `Give at most ${MOST_EFFECTS} different effects.`)
  .describe('The values that the nonzero coefficients take, and how often.');

export type Effect = z.output<typeof effectSchema>;
