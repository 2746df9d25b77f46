/** For a longer run with another seed: FUZZ_RUNS=100000 FUZZ_SEED=2 npx vitest run formats/kernel */
import { rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { parseNumber } from '../../../src/data/formats/numbers';
import { cleanCell, judgedPart } from '../../../src/data/formats/record';
import { splitRecords } from '../../../src/data/formats/text/records';
import { Random } from '../../../src/numerics/random';
import { file, refusal } from '../data/support';
import { cellsOf, readGrid } from './support';

const numRuns = Number(process.env.FUZZ_RUNS ?? 1500);
const seed = Number(process.env.FUZZ_SEED ?? 1);
const timeout = 40 * numRuns;

/** Doubles of every size, each written in the ways that programs write them. */
function spellings(count) {
  const random = new Random(seed, 'design');
  return Array.from({ length: count }, (_, k) => {
    const value =
      random.normal() * 10 ** (k % 3 ? random.integer(9) - 4 : random.integer(630) - 323);
    const digits = 1 + random.integer(24);
    return [
      String(value),
      value.toExponential(digits),
      value.toExponential(18),
      value.toFixed(digits),
    ];
  });
}

/** The midpoint of two doubles near 2^53 · 2^-shift, and its neighbours in the last decimal. */
function nearMidpoint(random) {
  const odd =
    2n ** 53n + 2n * BigInt(random.integer(2 ** 30)) * BigInt(random.integer(2 ** 22)) + 1n;
  const shift = random.integer(5);
  const digits = odd * 5n ** BigInt(shift);
  return [-1n, 0n, 1n, 2n].map((step) => `${digits + step}e-${shift}`);
}

describe('numbers', () => {
  const random = new Random(seed, 'noise');
  const rows = [
    ...spellings(20 * numRuns),
    ...Array.from({ length: 4 * numRuns }, () => nearMidpoint(random)),
    ['4.9e-324', '2.2250738585072011e-308', '1.7976931348623157e308', '1e23'],
    ['0e999999999999', '-0.0', '0.000000000000000000000000000001', '18446744073709551616.0'],
  ];
  const differing = (values) =>
    rows.flatMap((row, i) => row.filter((text, k) => !Object.is(values[i][k], Number(text))));

  it('agree to the bit with Number, one at a time', { timeout }, () => {
    expect(differing(rows.map((row) => row.map((text) => parseNumber(text, '.'))))).toEqual([]);
  });

  it.each([
    [',', '.'],
    [';', ','],
    ['space', '.'],
  ])('and in a file with %s and %s', { timeout }, async (delimiter, mark) => {
    const lines = rows.map((row) =>
      row.map((text) => text.replace('.', mark)).join(delimiter.replace('space', ' \t ')),
    );
    const grid = await readGrid(file(lines), { width: 4, mark }, { delimiter });
    // A long whole number is kept as text.
    expect(differing(cellsOf(grid).map((row) => row.map(Number)))).toEqual([]);
  });

  it('keep their spelling where a double would lose it', async () => {
    const path = file([
      '1.10,1.10,007,1234567890123456,123456789012345,0',
      '7,+7,-0,1e999,"5", 6 ',
    ]);
    expect(cellsOf(await readGrid(path, { width: 6, mayHaveLabels: true }))).toEqual([
      ['1.10', 1.1, '007', '1234567890123456', 123456789012345, 0],
      [7, 7, -0, '1e999', 5, 6],
    ]);
  });
});

describe('the splitter', () => {
  const PIECES = [...'"""1250.-e #\t\ré€,;|§x', '""', '\n', '\n', '1.5', 'NA', '12345678'];
  const soup = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '§', '€', '.', '-'),
    newline: fc.constantFrom('\n', '\r'),
    pieces: fc.array(fc.constantFrom(...PIECES, null, null, null, null, null), {
      maxLength: 40,
      size: 'max',
    }),
  });
  const textOf = ({ pieces, delimiter, newline }) =>
    pieces.map((piece) => piece ?? delimiter).join('') + newline;

  function papaRecords(text, syntax) {
    const records = [];
    let start = 0;
    const step = ({ data, errors, meta }) => {
      const line = text.slice(0, start).split(syntax.newline).length;
      records.push({ cells: data[0].map(cleanCell), line, faulty: errors.length > 0 });
      start = meta.cursor;
    };
    new Papa.Parser({ ...syntax, step }).parse(text, 0, true);
    return { records, finished: start === text.length };
  }
  const isWritten = ({ cells }) => cells.some((cell) => cell !== '');

  it('splits any text as Papa Parse does', { timeout }, () => {
    const check = (input) => {
      const { delimiter, newline } = input;
      const text = textOf(input);
      const plain = ({ cells, line }) => ({ cells, line });
      expect(splitRecords(Buffer.from(text), { delimiter, newline }).map(plain)).toEqual(
        papaRecords(text, { delimiter, newline }).records.filter(isWritten).map(plain),
      );
    };
    fc.assert(fc.property(soup, check), { numRuns: 4 * numRuns, seed });
  });

  const contentOf = (text) =>
    /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(text) &&
    Number.isFinite(Number(text)) &&
    !/^[-+]?(0\d+|\d{16,})$/.test(text)
      ? Number(text)
      : text;

  it('stores the cells that Papa Parse finds, or refuses what it faults', { timeout }, async () => {
    let compared = 0;
    const check = async (input, width) => {
      const syntax = { delimiter: input.delimiter, newline: '\n' };
      const text = `head\n\n\n\n\n${textOf({ ...input, ...syntax })}`;
      const { records, finished } = papaRecords(text, syntax);
      const extent = (cells) => cells.findLastIndex((cell) => cell !== '') + 1;
      const fits = (cells) => cells.length >= width && extent(cells) <= width && extent(cells) > 0;
      const isRow = (fields) => fits(fields.map(cleanCell));
      const path = file(text);
      const reading = readGrid(path, { width, dataLine: 2, isRow }, syntax);
      if (!finished || records.some(({ faulty }) => faulty)) {
        expect((await refusal(reading)).code).toBe('bad-quotes');
      } else {
        const grid = await reading;
        const rows = records.slice(1).filter(({ cells }) => fits(cells));
        expect(cellsOf(grid)).toEqual(
          rows.map(({ cells }) => cells.slice(0, width).map(contentOf)),
        );
        expect(rows.map((_, row) => grid.line(row))).toEqual(rows.map(({ line }) => line));
        compared += rows.length;
      }
      rmSync(path);
    };
    await fc.assert(fc.asyncProperty(soup, fc.integer({ min: 1, max: 4 }), check), {
      numRuns,
      seed,
    });
    expect(compared).toBeGreaterThan(numRuns / 10);
  });

  const rows = Array.from({ length: 30_000 }, (_, i) => [
    `é${i}`,
    i / 8,
    i % 5 ? `level ${i % 7000}` : `two\nlines, "quoted"`,
    i % 11 ? -i : '',
  ]);
  rows[20_000][2] = 'long\n'.repeat(200_000) + 'cell';
  const text = Papa.unparse(rows);

  it.each([
    ['UTF-8', Buffer.from(text), {}],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le'), {}],
    ['Windows-1252', Buffer.from(text, 'latin1'), { encoding: 'windows-1252' }],
    ['gzip of UTF-16', gzipSync(Buffer.from(`\uFEFF${text}`, 'utf16le')), {}],
    [
      'gzip in two members',
      Buffer.concat([text.slice(0, 99_999), text.slice(99_999)].map((part) => gzipSync(part))),
      {},
    ],
    ['variables in rows', Buffer.from(text), { transpose: true }],
  ])('carries records across pieces and bands: %s', async (_, bytes, options) => {
    const grid = await readGrid(file(bytes), { width: 4 }, { delimiter: ',', ...options });
    expect(JSON.stringify(cellsOf(grid)) === JSON.stringify(rows)).toBe(true);
    expect(grid.line(29_999)).toBe(text.split('\n').length);
  });
});

it('keeps the names and the ends of long rows, from which the layout is judged', () => {
  const rows = Array.from({ length: 5 }, (_, i) =>
    Array.from({ length: 1500 }, (_, k) => (i === 3 && k > 1497 ? '' : `${10_000 * i + k}`)),
  );
  const text = Buffer.from(rows.map((row) => `${row.join()}\n`).join(''));
  const cells = splitRecords(text, { delimiter: ',', newline: '\n' }).map((record) => record.cells);
  expect(cells[0]).toEqual(rows[0]);
  expect(cells.map((row) => [row.length, judgedPart(row)])).toEqual(
    rows.map((row) => [1500, judgedPart(row)]),
  );
});
