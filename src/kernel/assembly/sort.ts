// A stable sort of keys, eight bytes a round. Keys that tie in a round go on to another.
import { allocate, Bytes, commonLength } from './bytes';
import { ENTRY, entryAt, groupEnd } from './entries';
import { radixSort } from './radix';
import { lengthOf, textOf } from './texts';

/** Entries whose keys are equal up to a depth. */
@unmanaged
class Tie {
  start!: usize;
  end!: usize;
  depth!: usize;
}

const UNKNOWN: isize = -1;
const WORD: usize = 8;
const ONES = u64.MAX_VALUE / 0xff;
/** So few are sorted sooner by insertion. */
const FEW: usize = 32;
/** How far a common prefix is followed at a time, since the last key may make the effort vain. */
const LOOKAHEAD: usize = 256;

/** There must be at least one. `shared` is how many bytes all the keys start with, if that is known. */
export function sort(entries: Bytes, shared: isize = UNKNOWN): void {
  const spare = allocate(entries.length);
  const ties = new Bytes(1024);
  addTie(ties, entries.start, entries.end, 0);
  while (ties.length > 0) {
    const tie = changetype<Tie>((ties.end -= offsetof<Tie>()));
    const start = tie.start;
    const end = tie.end;
    const depth = shared === UNKNOWN ? tie.depth + sharedBytes(start, end, tie.depth) : usize(shared);
    shared = UNKNOWN;
    const goOn = loadWords(start, end, depth);
    if (end - start <= FEW * ENTRY) insertionSort(start, end);
    else radixSort(start, end, spare);
    markNew(start, end);
    if (goOn) findTies(ties, start, end, depth + WORD);
  }
}

function addTie(ties: Bytes, start: usize, end: usize, depth: usize): void {
  const tie = changetype<Tie>(ties.extend(offsetof<Tie>()));
  tie.start = start;
  tie.end = end;
  tie.depth = depth;
}

/** Emails and URLs share long prefixes, which would otherwise cost many rounds. */
function sharedBytes(start: usize, end: usize, depth: usize): usize {
  const first = textOf(entryAt(start).key) + depth;
  let shared = LOOKAHEAD;
  for (let at = start; at < end && shared > 0; at += ENTRY) {
    const key = entryAt(at).key;
    shared = commonLength(first, textOf(key) + depth, min(shared, lengthOf(key) - depth));
  }
  return shared;
}

/** Each byte is raised by one, so that 0 can stand for those past the key's end. Says whether any key is longer. */
function loadWords(start: usize, end: usize, depth: usize): bool {
  let longest: usize = 0;
  for (let at = start; at < end; at += ENTRY) {
    const entry = entryAt(at);
    const length = lengthOf(entry.key) - depth;
    const present = select<u64>(~0, (u64(1) << (8 * length)) - 1, length >= WORD);
    entry.word = bswap((load<u64>(textOf(entry.key) + depth) + ONES) & present);
    longest = max(longest, length);
  }
  return longest > WORD;
}

function insertionSort(start: usize, end: usize): void {
  for (let next = start + ENTRY; next < end; next += ENTRY) {
    const entry = v128.load(next);
    const word = entryAt(next).word;
    let at = next;
    for (; at > start && entryAt(at - ENTRY).word > word; at -= ENTRY) v128.store(at, v128.load(at - ENTRY));
    v128.store(at, entry);
  }
}

function markNew(at: usize, end: usize): void {
  for (let last = ~entryAt(at).word; at < end; at += ENTRY) {
    const word = entryAt(at).word;
    entryAt(at).word = u64(word !== last);
    last = word;
  }
}

/** Those whose keys reach this depth. */
function findTies(ties: Bytes, at: usize, end: usize, depth: usize): void {
  for (let next = at; at < end; at = next) {
    next = groupEnd(at, end);
    if (next - at > ENTRY && lengthOf(entryAt(at).key) >= depth) addTie(ties, at, next, depth);
  }
}
