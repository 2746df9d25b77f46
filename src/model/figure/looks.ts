/** What an author may set about a plot without changing its numbers. */
import * as z from 'zod';
import { InputError } from '../core/errors';
import type { Axis, Figure, Label, Panel } from './figure';
import { LENGTH_ADVICE, parseLength, WIDTH_PRESETS } from './size';
import { axisName, parseLabel } from './label';

function text(description: string): z.ZodOptional<z.ZodString> {
  const advice = 'Mathematics goes between dollar signs; all else is literal text.';
  return z.string().max(2000).optional().describe(`${description} ${advice}`);
}

/** Beyond this, ticks cannot be told apart, or points land further off than a page's numbers reach. */
function isDrawable([min, max]: [number, number]): boolean {
  const size = Math.max(Math.abs(min), Math.abs(max), 1);
  return min >= max || (size <= 1e9 && max - min >= 1e-9 * size);
}

const range = z
  .tuple([z.number(), z.number()])
  .refine(([min, max]) => min < max, 'Give the lower end first, then a greater upper end.')
  .refine(
    isDrawable,
    'Give ends between -1e9 and 1e9 that differ by at least 1e-9, and by a billionth of their size.',
  )
  .optional();

const isLength = (value: string): boolean => parseLength(value) !== undefined;

export const looksShape = {
  title: text('The title; "" for none.'),
  caption: text('The caption that Copy LaTeX gives.'),
  xLabel: text('The label of the horizontal axis.'),
  yLabel: text('The label of the vertical axis.'),
  xRange: range.describe('The ends of the horizontal axis, as [min, max].'),
  yRange: range.describe('The ends of the vertical axis, as [min, max].'),
  width: z
    .string()
    .refine(isLength, `Give "one-column", "two-column" or ${LENGTH_ADVICE}.`)
    .optional()
    .describe('The exported width: "one-column" (85 mm), "two-column" (175 mm) or a length.')
    .meta({ examples: [...WIDTH_PRESETS.keys(), '120mm', '3.5in'] }),
  height: z
    .string()
    .refine(isLength, `Give ${LENGTH_ADVICE}.`)
    .optional()
    .describe('The exported height, such as "60mm". By default it follows the width.'),
  columns: z.number().int().min(1).max(6).optional().describe('Panels to a row.'),
};

export type Looks = z.infer<z.ZodObject<typeof looksShape>>;

function relabel(typed: string | undefined, standard: Label | undefined): Label | undefined {
  if (typed === undefined) {
    return standard;
  }
  return typed === '' ? undefined : parseLabel(typed);
}

function restyleAxis(axis: Axis, label?: string, ends?: [number, number]): Axis {
  if (ends && axis.scale === 'log' && ends[0] <= 0) {
    throw new InputError(
      `The axis "${axisName(axis)}" is logarithmic, so its range must start above 0, not at ${ends[0]}.`,
    );
  }
  return {
    ...axis,
    name: axisName(axis),
    label: relabel(label, axis.label) ?? '',
    ...(ends && { min: ends[0], max: ends[1] }),
  };
}

export function applyPanelLooks(panel: Panel, looks: Looks): Panel {
  return {
    ...panel,
    title: relabel(looks.title, panel.title),
    x: restyleAxis(panel.x, looks.xLabel, looks.xRange),
    y: restyleAxis(panel.y, looks.yLabel, looks.yRange),
  };
}

/** Labels and ranges go to every panel; the rest to the figure as a whole. */
export function applyLooks(figure: Figure, looks: Looks): Figure {
  return {
    ...figure,
    title: relabel(looks.title, figure.title),
    caption: relabel(looks.caption, figure.caption),
    columns: looks.columns ?? figure.columns,
    size: { width: looks.width ?? figure.size?.width, height: looks.height ?? figure.size?.height },
    panels: figure.panels.map((panel) => applyPanelLooks(panel, { ...looks, title: undefined })),
  };
}
