/** Made-up figures that between them use all of the model. */
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Figure, LineSeries, Panel } from '../../../src/model/figure/figure';
import { parseLabel } from '../../../src/model/figure/label';

export function grid(count: number, from = 0, to = 1): number[] {
  return Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));
}

function uniforms(seed: number): () => number {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

export function line(name: string, x: number[], y: number[], rest = {}): LineSeries {
  return { kind: 'line', name, colour: 0, x, y, ...rest };
}

export function figureOf(panel: Partial<Panel>, rest: Partial<Figure> = {}): Figure {
  const whole = { x: { label: 'x' }, y: { label: 'y' }, series: [], ...panel };
  return { id: 'sample', description: 'A sample.', panels: [whole], ...rest };
}

/** Staircases like those of FDP against TPP, which thinning can hardly shorten. */
export function manyPaths(count: number, signals = 200): Figure {
  const random = uniforms(1);
  const paths = Array.from({ length: count }, (_, index) => {
    const [x, y] = [[0], [0]];
    for (let found = 0, wrong = 0; found < signals;) {
      if (random() < 0.85 * (found / signals) ** 3) {
        wrong++;
      } else {
        found++;
      }
      x.push(found / signals);
      y.push(wrong / (found + wrong));
    }
    const legend = index === 0 ? 'Lasso paths' : undefined;
    return line(`replicate ${index + 1}`, x, y, { weight: 'thin', opacity: 0.4, legend });
  });
  const x = grid(200);
  const y = x.map((u) => 0.2 * u ** 4);
  return figureOf({
    x: { label: 'True positive proportion', min: 0, max: 1 },
    y: { label: 'False discovery proportion', min: 0 },
    series: [
      {
        kind: 'band',
        name: 'unreachable',
        legend: 'Unreachable',
        colour: 'muted',
        x,
        low: x.map(() => 0),
        high: y,
      },
      ...paths,
      line('boundary', x, y, {
        colour: 'ink',
        weight: 'bold',
        legend: parseLabel('$q^\\star(u)$'),
      }),
    ],
  });
}

export const AWKWARD_NAMES = [
  'IL_6',
  '50%',
  '\\input{x}',
  '<b>&"a"',
  '$5 #1 ~^|',
  'größe',
  'TNF-α',
  '基因',
  'Жук',
  'a--b\n]]>',
  '__proto__',
  '=1+1',
];

/** Lines over a reversed logarithmic axis, each with its name at its end. */
export function coefficientPaths(names: string[], knots = 40): Figure {
  const random = uniforms(2);
  const x = grid(knots, 1.6, -2).map((exponent) => 10 ** exponent);
  const series = names.map((name, index) => {
    const [start, size] = [0.7 * random(), (60 * (random() - 0.4)) / (1 + index / 8)];
    const y = grid(knots).map((t) => size * Math.tanh(4 * Math.max(0, t - start)));
    return line(name, x, y, { colour: index, endLabel: name });
  });
  return figureOf({
    x: { label: parseLabel('$\\lambda$'), scale: 'log', reversed: true },
    y: { label: parseLabel('Coefficient $\\hat\\beta_j$') },
    series,
    rules: [
      { axis: 'x', value: 0.3, legend: parseLabel('$\\lambda_{\\min}$ by cross-validation') },
    ],
  });
}

export function everyKind(): Figure {
  const k = grid(6, 10, 160);
  const cells = grid(10, 0.05, 0.95).flatMap((x) => grid(10, 0.05, 0.95).map((y) => [x, y]));
  const u = grid(60);
  const panels: Panel[] = [
    {
      title: parseLabel('(a) $\\delta = 0.5, \\epsilon = 0.15$'),
      x: { label: parseLabel('Sparsity $k$'), integer: true },
      y: { label: parseLabel('$\\|\\hat\\beta - \\beta\\|_2^2 / \\sqrt{n}$') },
      series: ['Lasso', 'MCP', 'SCAD'].flatMap((name, colour) => {
        const y = k.map((value) => 1e-7 * (1 + colour) * Math.sqrt(value));
        const [low, high] = [0.9, 1.1].map((factor) => y.map((value) => factor * value));
        return [
          line(name, k, y, { colour, legend: name }),
          { kind: 'points' as const, name, legend: name, colour, x: k, y, low, high },
        ];
      }),
    },
    {
      title: '(b) A title so long that it must wrap onto a second line to fit its panel',
      x: { label: 'Rank of the first false discovery', integer: true },
      y: { label: 'Replicates', integer: true },
      series: [0, 1].map((colour) => ({
        kind: 'bars',
        name: `case ${colour}`,
        legend: ['noisy', 'noiseless'][colour],
        colour,
        width: 5000,
        x: grid(8, 5000, 40000),
        y: grid(8).map((t) => Math.round(9 * Math.exp(-9 * (t - 0.3 - 0.3 * colour) ** 2))),
      })),
    },
    {
      title: '(c) Cells',
      x: { label: parseLabel('$\\delta = n/p$') },
      y: { label: parseLabel('$\\rho = k/n$') },
      series: [
        {
          kind: 'cells',
          name: 'recovery',
          shade: 'Share recovered',
          colour: 0,
          width: 0.1,
          height: 0.1,
          x: cells.map(([x]) => x),
          y: cells.map(([, y]) => y),
          value: cells.map(([x, y]) => 1 / (1 + Math.exp(12 * (y - x)))),
        },
        line('limit', u, u.map((t) => 0.6 * t).map(Math.sqrt), {
          colour: 'ink',
          endLabel: 'limit',
        }),
        line(
          'early',
          u.slice(0, 20),
          u.slice(0, 20).map((t) => 2.5 * t),
          { colour: 'ink', endLabel: 'early' },
        ),
      ],
    },
    {
      title: '(d) Categories',
      x: { label: 'Variable', categories: AWKWARD_NAMES },
      y: { label: parseLabel('$|\\theta_j|$'), scale: 'log' },
      series: [
        {
          kind: 'points',
          name: 'theta',
          colour: 'warning',
          marker: 'diamond',
          x: grid(12, 0, 11),
          y: grid(12, 0, 11).map((i) => 10 ** (1 - i / 2)),
        },
      ],
      rules: [{ axis: 'y', value: 1 }],
    },
  ];
  return {
    id: 'every-kind',
    title: parseLabel('Every kind of mark at $\\sigma^2 = 1$'),
    description: 'Four panels.',
    panels,
  };
}
