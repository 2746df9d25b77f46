/** The graphical Lasso: whole paths beside R's glasso, and the errors of its choice of λ. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { KKT_TOLERANCE } from '../../src/graph/block-descent';
import type { Correlations } from '../../src/graph/blocks';
import { correlationsOf } from '../../src/graph/correlations';
import { choosePath, fitsAt } from '../../src/graph/path';
import { GraphSolver } from '../../src/graph/solver';
import { loadVariables } from '../../src/graph/variables';
import { formatNumber } from '../../src/model/core/format';
import { UNMONITORED } from '../../src/model/core/monitor';
import { scoreEdges } from '../../src/model/graph/edges';
import { DEFAULT_GAMMA, DEFAULT_MAX_FDP } from '../../src/model/graph/graph';
import { drawGraph, type GraphShape } from '../graph-shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

const TIMED: GraphShape[] = [
  { kind: 'chain', n: 200, p: 200, rho: 0.5 },
  { kind: 'hubs', n: 100, p: 150, rho: 0.7 },
  { kind: 'tree', n: 1000, p: 200, rho: 0.6 },
];
const SCORED: GraphShape[] = (['chain', 'hubs'] as const).flatMap((kind) => [
  { kind, n: 100, p: 50, rho: 0.5 },
  { kind, n: 1000, p: 50, rho: 0.8 },
  { kind, n: 60, p: 100, rho: 0.6 },
  { kind, n: 100, p: 50, rho: 0.9 },
  { kind, n: 30, p: 200, rho: 0.9 },
  { kind, n: 10, p: 50, rho: 0.9 },
]);
const NOISE: GraphShape = { kind: 'chain', n: 100, p: 50, rho: 0 };
const REPLICATES = 20;
/** From λ_max to a tenth of it. */
const STEPS = 20;
/** Of a file named on the command line. */
const MOST_COLUMNS = 200;

type Peer = Record<'seconds' | 'violation' | 'standardSeconds' | 'standardViolation', number>;

const nameOf = ({ kind, n, p, rho }: GraphShape): string => `${kind}, ${n} × ${p}, ρ = ${rho}`;

async function pathRow(bench: Bench, work: string, s: Correlations): Promise<Row> {
  const { lambdaMax } = new GraphSolver(s);
  const lambdas = Array.from({ length: STEPS }, (_, k) => lambdaMax * 0.1 ** ((k + 1) / STEPS));
  const { seconds, result } = await bestOf(3, () =>
    fitsAt(new GraphSolver(s), lambdas, UNMONITORED),
  );
  const file = path.join(bench.scratch, 'correlations.bin');
  writeFileSync(file, s.entries);
  const peer = bench.peer<Peer>('graph.R', [file, s.p, KKT_TOLERANCE, ...lambdas]);
  const ours = Math.max(...result.map(({ violation }) => violation));
  const violations = [ours, ...(peer ? [peer.violation, peer.standardViolation] : [])];
  return {
    work,
    ours: seconds,
    peers: { glasso: peer?.seconds, 'glasso at its default': peer?.standardSeconds },
    note: `${result[STEPS - 1].a.length} edges; KKT ${violations.map((each) => formatNumber(each, 1)).join(', ')}`,
  };
}

function errorRates(shape: GraphShape): string[] {
  const scores = Array.from({ length: REPLICATES }, (_, replicate) => {
    const { columns, truth } = drawGraph(shape, replicate + 1);
    const s = correlationsOf(columns, undefined, UNMONITORED);
    const criterion = { n: shape.n, gamma: DEFAULT_GAMMA, maxFdp: DEFAULT_MAX_FDP };
    return scoreEdges(choosePath(new GraphSolver(s), s, criterion, UNMONITORED).chosen, truth);
  });
  const mean = (key: 'fdp' | 'tpp'): string =>
    (scores.reduce((sum, score) => sum + (score[key] ?? 0), 0) / REPLICATES).toFixed(2);
  return [nameOf(shape), mean('fdp'), mean('tpp')];
}

export const suite: Suite = async (bench) => {
  const rows: Row[] = [];
  for (const shape of TIMED) {
    const s = correlationsOf(drawGraph(shape).columns, undefined, UNMONITORED);
    rows.push(await pathRow(bench, nameOf(shape), s));
  }
  for (const file of bench.files) {
    const { correlations } = await loadVariables({ path: file }, MOST_COLUMNS, UNMONITORED);
    rows.push(await pathRow(bench, `${path.basename(file)}, p = ${correlations.p}`, correlations));
  }
  return [
    { title: `The graphical Lasso at ${STEPS} values of λ`, rows },
    {
      title: `The graph that the extended BIC chooses, over ${REPLICATES} samples`,
      header: ['graph', 'mean FDP', 'mean TPP'],
      cells: [...SCORED, NOISE].map(errorRates),
    },
  ];
};
