import { KERNELS_BASE64 } from './generated/kernels';

/** A byte offset into this thread's WebAssembly memory. */
type Pointer = number;

/** The functions of ./assembly, which documents them. */
interface Kernels {
  dot(x: Pointer, y: Pointer, length: number): number;
  axpy(alpha: number, x: Pointer, y: Pointer, length: number): void;
  sumAbout(x: Pointer, length: number, centre: number, squared: 0 | 1): number;
  shiftAndScale(x: Pointer, length: number, centre: number, rest: number, factor: number): void;
  transposeTimes(
    matrix: Pointer,
    stride: number,
    count: number,
    x: Pointer,
    length: number,
    out: Pointer,
  ): void;
  combineColumns(
    matrix: Pointer,
    stride: number,
    list: Pointer,
    weights: Pointer,
    count: number,
    length: number,
    out: Pointer,
  ): void;
  crossProducts(
    leftMatrix: Pointer,
    leftList: Pointer,
    leftCount: number,
    rightMatrix: Pointer,
    rightList: Pointer,
    rightCount: number,
    stride: number,
    length: number,
    out: Pointer,
    outStride: number,
    reach: number,
  ): void;
  swapSymmetric(matrix: Pointer, stride: number, size: number, a: number, b: number): void;
  solveForward(triangle: Pointer, size: number, x: Pointer): void;
  solveBackward(triangle: Pointer, size: number, x: Pointer): void;
  deleteRow(triangle: Pointer, size: number, gone: number, rotations: Pointer): void;
  rotateRow(
    source: Pointer,
    target: Pointer,
    rotations: Pointer,
    from: number,
    to: number,
    carry: number,
  ): number;
  nextUniform(state: Pointer): number;
  fillNormal(state: Pointer, edges: Pointer, sd: number, out: Pointer, count: number): void;
  clear(start: Pointer, bytes: number): void;
  weightedSize(x: Pointer, weights: Pointer, length: number): number;
  roundToShorts(x: Pointer, length: number, factor: number, out: Pointer): void;
  shortProducts(
    matrix: Pointer,
    bytes: number,
    count: number,
    vectors: Pointer,
    weights: Pointer,
    scales: Pointer,
    outU: Pointer,
    outV: Pointer,
  ): void;
  leastExitRatio(
    values: Pointer,
    direction: Pointer,
    signs: Pointer,
    norms: Pointer,
    count: number,
    lambda: number,
    significant: number,
  ): number;
  leastEntryRatio(
    correlations: Pointer,
    slopes: Pointer,
    norms: Pointer,
    count: number,
    lambda: number,
    significant: number,
    tie: number,
  ): number;
  lowestTied(
    correlations: Pointer,
    slopes: Pointer,
    norms: Pointer,
    columns: Pointer,
    count: number,
    lambda: number,
    significant: number,
    tie: number,
  ): number;
  boundaryMargins(
    correlations: Pointer,
    slopes: Pointer,
    weights: Pointer,
    offsets: Pointer,
    count: number,
    lambda: number,
    step: number,
    out: Pointer,
  ): number;
}

export const PAGE_BYTES = 65_536;
export const MAX_PAGES = 65_536;

/** Shared, because views of a shared memory stay valid when it grows. */
export const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });

export const compiled = new WebAssembly.Module(Buffer.from(KERNELS_BASE64, 'base64'));
const instance = new WebAssembly.Instance(compiled, { env: { memory } });

/** The module's functions, for a file that declares the signatures of its own kernels. */
export function kernelsAs<Signatures>(): Signatures {
  return instance.exports as Signatures;
}

export const kernels = kernelsAs<Kernels>();
