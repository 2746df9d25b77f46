/**
 * The ziggurat of Marsaglia and Tsang (2000): 256 layers of equal area that cover exp(−x²/2) for
 * x ≥ 0. Layer 0 is the base with the tail; layer i > 0 is `EDGES[i]` wide, and lies between
 * `HEIGHTS[i]` and `HEIGHTS[i + 1]`.
 */
const LAYERS = 256;
const LAYER_AREA = 0.004928673233974658;

const TAIL_START = 3.654152885361009;

function bell(x: number): number {
  return Math.exp(-0.5 * x * x);
}

function layerEdges(): Float64Array {
  const edges = new Float64Array(LAYERS + 1);
  edges[0] = LAYER_AREA / bell(TAIL_START);
  edges[1] = TAIL_START;
  for (let i = 2; i < LAYERS; i++) {
    edges[i] = Math.sqrt(-2 * Math.log(LAYER_AREA / edges[i - 1] + bell(edges[i - 1])));
  }
  return edges;
}

export const EDGES = layerEdges();
export const HEIGHTS = EDGES.map(bell);
