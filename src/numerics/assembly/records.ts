/**
 * Splits delimited UTF-8 text. The input ends with a newline and holds no zero byte, which is
 * therefore free to end each field that is copied out. src/data/formats/text drives it.
 */
/* eslint-disable no-loss-of-precision -- AssemblyScript has 64-bit integers. */
import { readDecimal } from './decimal';

const TAB: u32 = 9;
const RETURN: u32 = 13;
const SPACE: u32 = 32;
const QUOTE: u32 = 34;
const HASH: u32 = 35;

/** The delimiter's bytes, the first lowest. A space stands for any run of spaces and tabs. */
let delimiter: u32 = 0;
let delimiterMask: u32 = 0;
let delimiterLength: usize = 0;
let newline: u32 = 0;

/** Where the next field is copied to. */
let written: usize = 0;
/** Whether a quoted field of this record had a stray quotation mark, or a line break. */
let strayQuote = false;
let brokenLine = false;

export function useSyntax(delimiterBytes: u32, length: usize, newlineByte: u32): void {
  delimiter = delimiterBytes;
  delimiterLength = length;
  delimiterMask = (<u32>0xffffffff) >> (32 - 8 * <u32>length);
  newline = newlineByte;
}

/** A bit for each of sixteen bytes that equals the lowest of `byte`. */
function matching(bytes: v128, byte: u32): i32 {
  return i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>byte)));
}

export function countByte(at: usize, end: usize, byte: u32): i32 {
  let count = 0;
  const wanted = i8x16.splat(<i8>byte);
  for (; at + 64 <= end; at += 64) {
    // A match is −1, so each lane of the sum is from −4 to 0.
    const low = i8x16.add(i8x16.eq(v128.load(at), wanted), i8x16.eq(v128.load(at, 16), wanted));
    const high = i8x16.add(
      i8x16.eq(v128.load(at, 32), wanted),
      i8x16.eq(v128.load(at, 48), wanted),
    );
    const matches = i8x16.neg(i8x16.add(low, high));
    const eights = i64x2.extract_lane(matches, 0) + i64x2.extract_lane(matches, 1);
    count += <i32>((eights * 0x0101010101010101) >>> 56);
  }
  for (; at < end; at++) {
    count += i32(load<u8>(at) === byte);
  }
  return count;
}

function isPadding(byte: u32): bool {
  return byte === SPACE || byte - TAB <= RETURN - TAB;
}

function endsField(at: usize): bool {
  const byte = <u32>load<u8>(at);
  return (
    (load<u32>(at) & delimiterMask) === delimiter ||
    byte === newline ||
    (byte === TAB && delimiter === SPACE)
  );
}

/** Between spaces, a field starts at the next thing that is written. */
function passSpaces(at: usize): usize {
  while (isPadding(load<u8>(at)) && load<u8>(at) !== newline) {
    at++;
  }
  return at;
}

/** Copies a field without its quotes. Returns where it ends, or 0 if its quotes are still open. */
function copyField(at: usize, end: usize): usize {
  let out = written;
  if (load<u8>(at) !== QUOTE) {
    // Sixteen bytes at a time are copied, and kept up to the first that may end the field.
    const tab = delimiter === SPACE ? TAB : newline;
    while (true) {
      const bytes = v128.load(at);
      const stops = matching(bytes, delimiter) | matching(bytes, newline) | matching(bytes, tab);
      const length = <usize>ctz(stops | 0x8000);
      v128.store(out, bytes);
      at += length;
      out += length;
      if (inline.always(endsField(at))) {
        break;
      }
      at++;
      out++;
    }
  } else {
    for (at++; ; at++) {
      if (at >= end) {
        return 0;
      }
      const byte = <u32>load<u8>(at);
      if (byte === newline) {
        brokenLine = true;
      } else if (byte === QUOTE && load<u8>(at + 1) === QUOTE) {
        at++;
      } else if (byte === QUOTE) {
        let after = at + 1;
        while (!endsField(after) && isPadding(load<u8>(after))) {
          after++;
        }
        if (endsField(after)) {
          at = after;
          break;
        }
        strayQuote = true;
      }
      store<u8>(out++, byte);
    }
  }
  store<u8>(out, 0);
  written = out + 1;
  return at;
}

/**
 * Copies one record's fields to `out`, and returns where the next record starts, or 0 if this one
 * is unfinished. `result` gets the number of bytes copied, and whether a quotation mark was stray.
 */
export function splitRecord(at: usize, end: usize, out: usize, result: usize): usize {
  const resumed = written;
  written = out;
  strayQuote = false;
  while (true) {
    if (delimiter === SPACE) {
      at = passSpaces(at);
      if (load<u8>(at) === newline) {
        break;
      }
    }
    at = copyField(at, end);
    if (at === 0 || load<u8>(at) === newline) {
      break;
    }
    at += delimiterLength;
  }
  store<u32>(result, written - out);
  store<u32>(result, u32(strayQuote), 4);
  written = resumed;
  return at === 0 ? 0 : at + 1;
}

let width: usize = 0;
let mark: u32 = 0;
let hasLabels = false;
/** Whether a number can be read where it lies, since the delimiter cannot be part of it. */
let readsInPlace = false;

/** Cells that are no plain numbers: their texts, and for each cell its address and text's number. */
let texts: usize = 0;
let textCount: u32 = 0;
let textCells: usize = 0;
let nextTextCell: usize = 0;

/** A recent text's address and number for each hash value, so that few are copied twice. */
const RECENT_TEXTS: u32 = 16384;
let recent: usize = 0;

export function useColumns(count: usize, decimalMark: u32, labels: bool, inPlace: bool): void {
  width = count;
  mark = decimalMark;
  hasLabels = labels;
  readsInPlace = inPlace;
}

/** Goes on after `count` texts, which take `bytes`. `recentAt` has room for `RECENT_TEXTS` pairs. */
export function useTexts(textsAt: usize, bytes: usize, count: u32, recentAt: usize): void {
  texts = textsAt;
  written = textsAt + bytes;
  textCount = count;
  recent = recentAt;
  if (count === 0) {
    memory.fill(recent, 0, 8 * RECENT_TEXTS);
  }
}

export function useTextCells(at: usize): void {
  nextTextCell = textCells = at;
}

export function textBytes(): usize {
  return written - texts;
}

export function textCellCount(): usize {
  return (nextTextCell - textCells) >> 3;
}

function areSame(a: usize, b: usize, length: usize): bool {
  for (; length > 8; a += 8, b += 8, length -= 8) {
    if (load<u64>(a) !== load<u64>(b)) {
      return false;
    }
  }
  return (load<u64>(a) ^ load<u64>(b)) << (64 - 8 * <u64>length) === 0;
}

/** The number of the text that was copied last, to `start`. A repeat is taken back. */
function numberText(start: usize): u32 {
  const length = written - start;
  let hash: u32 = 0;
  for (let at = start; at < written; at += 4) {
    // What lies past the text's end is shifted out.
    const beyond = 8 * (4 - <u32>min(written - at, 4));
    hash = (rotl(hash, 13) ^ (load<u32>(at) << beyond)) * 0x9e3779b1;
  }
  const slot = recent + ((<usize>(hash >> (32 - ctz(RECENT_TEXTS)))) << 3);
  const known = load<usize>(slot);
  if (known !== 0 && areSame(known, start, length)) {
    written = start;
  } else {
    store<usize>(slot, start);
    store<u32>(slot, textCount++, 4);
  }
  return load<u32>(slot, 4);
}

function passPadding(at: usize): usize {
  while (isPadding(load<u8>(at))) {
    at++;
  }
  return at;
}

/** Whether a text is empty or starts with what may be a space beyond ASCII, such as U+00A0. */
function mayBeBlank(text: usize): bool {
  const pair = load<u16>(text);
  return load<u8>(text) === 0 || pair === 0xa0c2 || pair === 0x80e2 || pair === 0x80e3;
}

/** Labels such as "1.10" keep their spelling. */
function isDigits(at: usize): bool {
  while (<u32>load<u8>(at) - 48 <= 9) {
    at++;
  }
  return load<u8>(at) === 0;
}

/** Whether the record being read may be something other than a row. */
let isOdd = false;

/** Reads any field into its cell, or past the last cell. Returns what `copyField` does. */
function readField(at: usize, end: usize, cell: usize, field: usize): usize {
  const copy = written;
  at = copyField(at, end);
  if (at === 0) {
    return 0;
  }
  const text = passPadding(copy);
  if (field >= width) {
    isOdd = isOdd || load<u8>(text) !== 0;
    written = copy;
    return at;
  }
  const isLabel = field === 0 && hasLabels;
  if (!isLabel || isDigits(copy)) {
    const stop = readDecimal(text, mark, cell, true);
    if (stop !== 0 && load<u8>(passPadding(stop)) === 0) {
      written = copy;
      return at;
    }
  }
  if ((field === 0 && load<u8>(copy) === HASH) || (field === width - 1 && mayBeBlank(text))) {
    isOdd = true;
  }
  store<f64>(cell, NaN);
  store<usize>(nextTextCell, cell);
  store<u32>(nextTextCell, isLabel ? textCount++ : numberText(copy), 4);
  nextTextCell += 8;
  return at;
}

/**
 * Reads a record into `width` cells, and returns where the next starts. It returns 0 for one that is
 * not plainly a row on one line, unless that is `vouched` for.
 */
function readRow(at: usize, end: usize, out: usize, vouched: bool): usize {
  const firstTextCell = nextTextCell;
  const spaced = delimiter === SPACE;
  const separator = delimiter;
  const decimalMark = mark;
  const inPlaceFrom = <usize>hasLabels;
  const inPlaceCount = readsInPlace ? width - inPlaceFrom : 0;
  isOdd = strayQuote = brokenLine = false;

  let field: usize = 0;
  while (true) {
    if (spaced) {
      at = inline.always(passSpaces(at));
      if (load<u8>(at) === newline) {
        break;
      }
    }
    const cell = out + (field << 3);
    let stop: usize = 0;
    if (field - inPlaceFrom < inPlaceCount) {
      stop = inline.always(readDecimal(at, decimalMark, cell, true));
    }
    if (stop !== 0 && load<u8>(stop) === separator) {
      at = stop + 1;
      field++;
      continue;
    }
    at = stop !== 0 && endsField(stop) ? stop : readField(at, end, cell, field);
    field++;
    if (at === 0 || load<u8>(at) === newline) {
      break;
    }
    at += delimiterLength;
  }

  if (at === 0 || (!vouched && (field < width || isOdd || strayQuote || brokenLine))) {
    nextTextCell = firstTextCell;
    return 0;
  }
  return at + 1;
}

/**
 * Reads up to `most` rows to `out`, one after another, and stops before an odd record. Returns
 * their number, and puts where it stopped in `result`.
 */
export function readRows(
  at: usize,
  end: usize,
  out: usize,
  most: i32,
  vouched: bool,
  result: usize,
): i32 {
  let rows = 0;
  for (; rows < most && at < end; rows++, out += width << 3) {
    const next = readRow(at, end, out, vouched);
    if (next === 0) {
      break;
    }
    at = next;
  }
  store<usize>(result, at);
  return rows;
}

/** Whether a whole text is a number, which `readDecimal` stores. The byte after it is overwritten. */
export function parseDecimal(at: usize, end: usize, decimalMark: u32, out: usize): bool {
  store<u8>(end, 0);
  return readDecimal(at, decimalMark, out, false) === end;
}
