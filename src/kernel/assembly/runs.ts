// A sorted run has two sections. Its records are each a 32-bit row and then the record as a batch has it.
// Its keys are each a sort key, the number of its records and their size. So the shuffle reads no record.
import { Bytes, copy, copyWindows, isBefore } from './bytes';
import { cellsEnd, VALUE, valueAt } from './records';
import { after, lengthOf, LONGEST_VARINT, pastVarint, putText, putVarint, textOf, varintAt } from './texts';
import { Dealt } from './deal';
import { addEntry, ENTRY, entryAt, groupEnd } from './entries';
import { fetchWanted, TOGETHER, wantLineOf, wantTwoLinesFrom } from './prefetch';
import { sort } from './sort';

export const ROW: usize = 4;
/** Samples only choose where ranges start, so they are cut to this. */
const SAMPLE_BYTES: usize = 1024;

export class Run {
  constructor(
    readonly keys: Bytes,
    readonly records: Bytes,
    /** Cells: the first key, one for every so many bytes of the run, and the last. */
    readonly samples: Bytes,
  ) {}
}

export function countOf(key: usize): u32 {
  return varintAt(after(key));
}

function sizeOf(key: usize): u32 {
  return varintAt(pastVarint(after(key)));
}

export function nextKey(key: usize): usize {
  return pastVarint(pastVarint(after(key)));
}

/** Records with equal keys keep their order. The first sample is due after `firstSample` bytes. */
export function sortedRun(values: Bytes, keys: Bytes, sampleEvery: usize, firstSample: usize): Run {
  const entries = new Bytes((values.length / VALUE) * ENTRY);
  let recordBytes: usize = 0;
  for (let value = values.start, key = keys.start; value < values.end; value += VALUE, key = after(key)) {
    addEntry(entries, key, value);
    recordBytes += ROW + cellsEnd(valueAt(value).frame) - valueAt(value).frame;
  }
  sort(entries);

  const keyBytes = keys.length + (values.length / VALUE) * 2 * LONGEST_VARINT;
  const run = new Run(new Bytes(keyBytes), new Bytes(recordBytes), new Bytes(1024));
  addSample(run.samples, entryAt(entries.start).key);
  for (let at = entries.start, ahead = at, due = firstSample; at < entries.end;) {
    if (at >= ahead) ahead = readAhead(at, entries.end);
    const key = entryAt(at).key;
    const end = groupEnd(at, entries.end);
    const counts = putVarint(copy(run.keys.end, key, after(key) - key), u32((end - at) / ENTRY));
    let out = run.records.end;
    for (; at < end; at += ENTRY) {
      const value = valueAt(entryAt(at).value);
      store<u32>(out, value.row);
      out = copyWindows(out + ROW, value.frame, cellsEnd(value.frame) - value.frame);
    }
    run.keys.end = putVarint(counts, u32(out - run.records.end));
    run.records.end = out;
    for (; due < run.keys.length + run.records.length; due += sampleEvery) addSample(run.samples, key);
  }
  addSample(run.samples, entryAt(entries.end - ENTRY).key);
  return run;
}

/** Once sorted, neighbours lie far apart in memory, so the next few are fetched together. Returns the entry after them. */
function readAhead(at: usize, end: usize): usize {
  for (end = min(end, at + (TOGETHER / 2) * ENTRY); at < end; at += ENTRY) {
    wantLineOf(entryAt(at).key);
    wantTwoLinesFrom(valueAt(entryAt(at).value).frame);
  }
  fetchWanted();
  return end;
}

function addSample(samples: Bytes, key: usize): void {
  const length = min(lengthOf(key), SAMPLE_BYTES);
  samples.end = putText(samples.reserve(samples.end, LONGEST_VARINT + length), textOf(key), length);
}

/** For the run's start, each border and its end: how many bytes of keys and of records lie before it. */
export function cutRun(keys: Bytes, borders: Bytes): Bytes {
  const cuts = new Bytes(1024);
  store<u64>(cuts.extend(8), 0);
  let key = keys.start;
  let bytes: u32 = 0;
  for (let border = borders.start; ; border = after(border)) {
    const isEnd = border === borders.end;
    const text = isEnd ? 0 : textOf(border);
    const length = isEnd ? 0 : lengthOf(border);
    for (; key < keys.end && (isEnd || isBefore(textOf(key), lengthOf(key), text, length)); key = nextKey(key)) {
      bytes += sizeOf(key);
    }
    cuts.push(u32(key - keys.start));
    cuts.push(bytes);
    if (isEnd) break;
  }
  return cuts;
}

/** Writes records as a run has them, but unsorted: dealt in turn into piles, as cards are. */
export function dealRecords(values: Bytes, piles: u32): Dealt {
  let length: usize = 0;
  for (let value = values.start; value < values.end; value += VALUE) {
    length += ROW + cellsEnd(valueAt(value).frame) - valueAt(value).frame;
  }
  const dealt = new Dealt(new Bytes(length), new Bytes(4 * piles + 4));
  let out = dealt.rows.start;
  dealt.bounds.push(0);
  for (let pile: u32 = 0; pile < piles; pile++) {
    for (let at = values.start + pile * VALUE; at < values.end; at += piles * VALUE) {
      const value = valueAt(at);
      store<u32>(out, value.row);
      out = copyWindows(out + ROW, value.frame, cellsEnd(value.frame) - value.frame);
    }
    dealt.bounds.push(u32(out - dealt.rows.start));
  }
  dealt.rows.end = out;
  return dealt;
}
