/**
 * Plain data as bytes, with every bit of every number: JSON alone would lose NaN, ±∞ and −0.
 *
 * The bytes are a length, a JSON outline of that length, and then all the numbers as doubles, in
 * the order of the outline. In the outline, −1 stands for one number and n ≥ 0 for a list of n.
 */

const ONE_NUMBER = -1;
const LENGTH_BYTES = 4;
const NUMBER_BYTES = 8;

function outlineOf(value: unknown, numbers: number[]): unknown {
  if (typeof value === 'number') {
    numbers.push(value);
    return ONE_NUMBER;
  }
  if (typeof value !== 'object' || value === null) {
    return value;
  }
  if (Array.isArray(value)) {
    if (!value.every((item) => typeof item === 'number')) {
      return value.map((item) => outlineOf(item, numbers));
    }
    value.forEach((item) => numbers.push(item));
    return value.length;
  }
  if (Symbol.iterator in value) {
    throw new Error(`Only plain data can be stored, and not a ${value.constructor.name}.`);
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, outlineOf(item, numbers)]),
  );
}

/** A key whose value is undefined is left out. */
export function pack(value: unknown): Buffer {
  const numbers: number[] = [];
  const outline = Buffer.from(JSON.stringify(outlineOf(value, numbers)));
  const start = LENGTH_BYTES + outline.length;
  const bytes = Buffer.alloc(start + NUMBER_BYTES * numbers.length);
  bytes.writeUInt32LE(outline.length);
  outline.copy(bytes, LENGTH_BYTES);
  numbers.forEach((number, at) => bytes.writeDoubleLE(number, start + NUMBER_BYTES * at));
  return bytes;
}

export function unpack(bytes: Buffer): unknown {
  const start = LENGTH_BYTES + bytes.readUInt32LE();
  const numbers = new DataView(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
  let taken = 0;
  const next = (): number => numbers.getFloat64(NUMBER_BYTES * taken++, true);

  function fill(outline: unknown): unknown {
    if (outline === ONE_NUMBER) {
      return next();
    }
    if (typeof outline === 'number') {
      const list: number[] = [];
      while (list.length < outline) {
        list.push(next());
      }
      return list;
    }
    if (Array.isArray(outline)) {
      return outline.map(fill);
    }
    if (typeof outline === 'object' && outline !== null) {
      const record = outline as Record<string, unknown>;
      for (const key in record) {
        record[key] = fill(record[key]);
      }
    }
    return outline;
  }
  return fill(JSON.parse(bytes.toString('utf8', LENGTH_BYTES, start)));
}
