/**
 * VS Code sends a webview's messages as JSON with the typed arrays beside it. That turns NaN and
 * Infinity into null, and sends the whole buffer under a subarray. These functions mend both.
 */

/** No name of a user's can be this key, since text files with NUL in them are refused. */
const NON_FINITE = '\0number';

export function pack<T>(message: T): T {
  return transform(message, (value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) {
      return { [NON_FINITE]: String(value) };
    }
    return ArrayBuffer.isView(value) && !ownsBuffer(value) ? (value as Uint8Array).slice() : value;
  }) as T;
}

export function unpack<T>(message: T): T {
  return transform(message, (value) =>
    isRecord(value) && NON_FINITE in value ? Number(value[NON_FINITE]) : value,
  ) as T;
}

/** JSON-safe data as bytes, which the extension host can pass on in constant time. */
export interface EncodedJson<Contents> {
  bytes: Uint8Array;
  /** Never set: it only carries the type. */
  contents?: Contents;
}

export function encodeJson<Contents>(contents: Contents): EncodedJson<Contents> {
  return { bytes: new TextEncoder().encode(JSON.stringify(contents)) };
}

export function decodeJson<Contents>({ bytes }: EncodedJson<Contents>): Contents {
  return JSON.parse(new TextDecoder().decode(bytes)) as Contents;
}

function ownsBuffer(view: ArrayBufferView): boolean {
  return view.buffer instanceof ArrayBuffer && view.byteLength === view.buffer.byteLength;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** A deep copy, in which `replace` may put something else in the place of any part. */
function transform(value: unknown, replace: (value: unknown) => unknown): unknown {
  const replaced = replace(value);
  if (replaced !== value) {
    return replaced;
  }
  if (Array.isArray(value)) {
    return value.map((item) => transform(item, replace));
  }
  if (isRecord(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, transform(item, replace)]),
    );
  }
  return value;
}
