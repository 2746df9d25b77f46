/** Any measure against a swept key, or by case. */
import type * as z from 'zod';
import type { Summary } from '../../../../model/experiment/summary';
import type { Axis, Panel, Rule } from '../../../../model/figure/figure';
import { parseLabel, plain } from '../../../../model/figure/label';
import { measureOf } from '../../../measures';
import { caveatsOf } from '../../../measures/caveats';
import { levelsOf, methodName } from '../../../results/dimensions';
import type { Finding } from '../../../results/findings';
import { differenceOf } from '../../../results/paired';
import { summaryOf } from '../../../results/summary';
import { expectedSignals } from '../../../run/prepared-setting';
import { CASE } from '../../../spec/panel-keys';
import { coursesOf, sweptLabel, type Course } from '../../along-sweep';
import type { Drawing, PlotKind } from '../../plot-kind';
import { againstOf, checkKeys, isLogarithmic, isReference, measureKeys, RESCALINGS } from './keys';
import { courseSeries, guideSeries, keysTo, type Reading } from './series';

type OwnKeys = z.output<typeof measureKeys>;
type MeasureDrawing = Drawing<OwnKeys>;

const MEAN_AND_ERROR = '(mean\u00a0±\u00a0SE)';

function measuresOf({ measure, guides = [] }: OwnKeys): string[] {
  return measure === undefined ? guides : [measure, ...guides];
}

function keyOf({ keys, findings }: MeasureDrawing): string {
  return againstOf(keys, Object.keys(findings[0].setting.swept));
}

function referencesOf({ keys, whole }: MeasureDrawing): Finding[] {
  return whole.findings.filter((finding) => isReference(keys, finding));
}

/** The finding's own mean or, with `references`, its difference from the one that saw its draws. */
function summaryAt(finding: Finding, name: string, references: Finding[]): Summary | null {
  const { run, setting } = finding;
  const reference = references.find(
    (other) =>
      other.setting.case === setting.case &&
      Object.entries(other.swept).every(([key, value]) => setting.swept[key] === value),
  );
  return reference ? differenceOf(run, reference.run, name) : summaryOf(run, name);
}

function readingsOf(drawing: MeasureDrawing, { points }: Course, name: string): Reading[] {
  const { rescale } = drawing.keys;
  const references = referencesOf(drawing);
  const rescaled = ({ run, setting }: Finding): number | undefined =>
    rescale && RESCALINGS[rescale].of({ ...run, k: expectedSignals(setting.signal, run.p) });
  return points
    .map(({ x, finding }) => ({
      x: rescaled(finding) ?? x,
      summary: summaryAt(finding, name, references),
    }))
    .sort((a, b) => a.x - b.x);
}

function horizontalAxis(drawing: MeasureDrawing): Axis {
  const { keys, whole } = drawing;
  const key = keyOf(drawing);
  const scale = isLogarithmic(keys, 'x') ? 'log' : undefined;
  if (keys.rescale) {
    return { label: parseLabel(RESCALINGS[keys.rescale].label), scale };
  }
  const levels = levelsOf(whole.findings, key);
  return key === CASE
    ? { label: '', name: CASE, categories: levels.map((level) => plain(String(level))) }
    : {
        label: parseLabel(sweptLabel(key, drawing)),
        name: key,
        scale,
        integer: levels.every(Number.isInteger),
      };
}

/** A logarithmic axis would drop these without a trace. */
function hasZeros({ keys, whole }: MeasureDrawing): boolean {
  return whole.findings.some(({ run }) =>
    measuresOf(keys).some((name) => (summaryOf(run, name)?.mean ?? 1) <= 0),
  );
}

function verticalAxis(drawing: MeasureDrawing): Axis {
  const { name, label } = measureOf(measuresOf(drawing.keys)[0]);
  const [reference] = referencesOf(drawing).map(methodName);
  if (reference !== undefined) {
    return {
      label: parseLabel(`${label}, less that of ${reference} ${MEAN_AND_ERROR}`),
      name: `${name} less ${plain(reference)}`,
    };
  }
  const axis = { label: parseLabel(`${label} ${MEAN_AND_ERROR}`), name };
  return isLogarithmic(drawing.keys, 'y') && !hasZeros(drawing)
    ? { ...axis, scale: 'log' }
    : { ...axis, min: 0 };
}

/** The reference is the line at 0, in its own look. */
function zeroRules(drawing: MeasureDrawing): Rule[] {
  return referencesOf(drawing)
    .slice(0, 1)
    .map((reference) => {
      const { colour, dash = 'solid' } = drawing.styleOf(reference);
      return { axis: 'y', value: 0, legend: parseLabel(methodName(reference)), colour, dash };
    });
}

function draw(drawing: MeasureDrawing): Panel {
  const [name, ...guides] = measuresOf(drawing.keys);
  const courses = coursesOf(drawing, keyOf(drawing)).filter(
    ({ points }) => !isReference(drawing.keys, points[0].finding),
  );
  const x = horizontalAxis(drawing);
  const joins = !x.categories;
  const own = courses.flatMap((course, position) => {
    const place = { joins, position, count: courses.length };
    return courseSeries(course.identity, readingsOf(drawing, course, name), place);
  });
  const lines = guides.flatMap((guide, at) => {
    const readings = courses.map((course) => ({
      ...course,
      readings: readingsOf(drawing, course, guide),
    }));
    return guideSeries(measureOf(guide).label, at, readings);
  });
  return {
    x,
    y: verticalAxis(drawing),
    series: [...own, ...lines, ...keysTo(own)],
    rules: zeroRules(drawing),
  };
}

function caption(drawing: MeasureDrawing): string {
  const { keys, findings } = drawing;
  const shown = measureOf(measuresOf(keys)[0]);
  const [reference] = referencesOf(drawing).map(methodName);
  const what =
    reference === undefined
      ? 'its mean'
      : `its mean difference from ${reference}, paired by replicate`;
  const caveats = measuresOf(keys).flatMap((name) => caveatsOf(measureOf(name), findings));
  const isMissing = findings.some(({ run }) => run.replicates > 0 && !summaryOf(run, shown.name));
  return [
    `${shown.label}: ${what}, with bars of one standard error`,
    ...new Set(caveats.map((sentence) => sentence.replace(/\.$/, ''))),
    ...(isMissing ? ['A point is left out where no replicate gets there'] : []),
    ...(isLogarithmic(keys, 'y') && hasZeros(drawing)
      ? ['The vertical axis is linear, since a logarithmic one has no place for a mean of 0']
      : []),
  ].join('. ');
}

export const measure: PlotKind<OwnKeys> = {
  shows: 'The mean of a measure against a swept key, with its standard error',
  keys: measureKeys,
  readsTo: null,
  measures: measuresOf,
  canShow: (method, keys) =>
    keys.measure === undefined || measureOf(keys.measure).appliesTo(method),
  check: checkKeys,
  axisKey: againstOf,
  settingsBy: 'marker',
  caption,
  draw,
};
