/** One fit as a picture of points and links. */
import { countOf, formatCount, formatNumber } from '../../model/core/format';
import type { Figure, LinkSeries, PointSeries } from '../../model/figure/figure';
import { neighboursOf, partialCorrelations } from '../../model/graph/edges';
import type { Edges, GraphFit } from '../../model/graph/graph';
import { HEIGHT, layOutGraph, MOST_NAMED, WIDTH } from './layout';

/** More would be a blot, and too much for pdflatex. */
const MOST_DRAWN = 3000;

/** The points stand where they do in the picture of `placedBy`. */
export function networkFigure(names: string[], fit: GraphFit, placedBy: Edges = fit): Figure {
  const all = partialCorrelations(fit);
  const drawn = [...all.keys()]
    .sort((j, k) => Math.abs(all[j]) - Math.abs(all[k]))
    .slice(-MOST_DRAWN);
  const neighbours = neighboursOf(fit, names.length);
  const { x, y } = layOutGraph(neighboursOf(placedBy, names.length));
  const strongest = Math.abs(all[drawn[drawn.length - 1]] ?? 0);

  function links(
    name: string,
    sign: number,
    look: Pick<LinkSeries, 'colour' | 'dash'>,
  ): LinkSeries {
    const own = drawn.filter((k) => Math.sign(all[k]) === sign);
    const extreme = formatNumber(Math.abs(all[own[own.length - 1]] ?? 0), 2);
    return {
      kind: 'links',
      name,
      legend: sign > 0 ? `Partial correlation, up to ${extreme}` : `Negative, to −${extreme}`,
      ...look,
      x,
      y,
      labels: names,
      from: own.map((k) => fit.a[k]),
      to: own.map((k) => fit.b[k]),
      value: own.map((k) => all[k]),
      fullValue: strongest,
      valueName: 'Partial correlation',
    };
  }
  function points(
    name: string,
    own: number[],
    look: Pick<PointSeries, 'colour' | 'size' | 'legend' | 'hidesLabels'>,
  ): PointSeries {
    const [xs, ys] = [x, y].map((values) => own.map((j) => values[j]));
    return { kind: 'points', name, ...look, x: xs, y: ys, labels: own.map((j) => names[j]) };
  }

  // Hubs come first, and so are the first to be named.
  const byDegree = [...names.keys()].sort((j, k) => neighbours[k].length - neighbours[j].length);
  const linked = byDegree.filter((j) => neighbours[j].length > 0);
  const isolated = byDegree.slice(linked.length);
  const series = [
    links('Positive', 1, { colour: 0, dash: 'solid' }),
    links('Negative', -1, { colour: 1, dash: 'dashed' }),
  ].filter(({ from }) => from.length > 0);
  const dots = [
    points('Linked', linked, { colour: 'ink', size: linked.length > 60 ? 'small' : 'normal' }),
    points('No edge', isolated, {
      colour: 'muted',
      size: 'small',
      hidesLabels: isolated.length > MOST_NAMED,
      legend: `No edge (${formatCount(isolated.length)})`,
    }),
  ].filter((each) => each.x.length > 0);

  const isCut = drawn.length < all.length;
  const cut = `The ${formatCount(drawn.length)} strongest of ${countOf(all.length, 'edge')}`;
  return {
    id: 'network',
    title: isCut ? cut : undefined,
    description:
      `The graphical Lasso at λ = ${formatNumber(fit.lambda, 3)}: ${countOf(all.length, 'edge')} among ${countOf(names.length, 'variable')}.` +
      (all.length > 0
        ? ` Width shows the size of a partial correlation, up to ${formatNumber(strongest, 2)}.`
        : ''),
    size: names.length > 20 ? { width: 'two-column', height: '130mm' } : { height: '68mm' },
    panels: [
      {
        hidesAxes: true,
        x: { label: '', name: 'x', min: 0, max: WIDTH },
        y: { label: '', name: 'y', min: 0, max: HEIGHT },
        series: [...series, ...dots],
      },
    ],
  };
}
