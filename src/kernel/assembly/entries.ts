// What a sort moves. The keys and the records stay where they are.
import { Bytes } from './bytes';

@unmanaged
export class Entry {
  /** The key's bytes for this round of the sort. After its last, whether the key is new. */
  word!: u64;
  key!: usize;
  value!: usize;
}

export const ENTRY = offsetof<Entry>();

export function entryAt(at: usize): Entry {
  return changetype<Entry>(at);
}

export function addEntry(entries: Bytes, key: usize, value: usize): void {
  const entry = entryAt(entries.extend(ENTRY));
  entry.key = key;
  entry.value = value;
}

/** These two are for sorted entries. */
export function isFirstOfKey(at: usize): bool {
  return entryAt(at).word !== 0;
}

/** Where those with this one's key end. */
export function groupEnd(at: usize, end: usize): usize {
  do at += ENTRY;
  while (at < end && !isFirstOfKey(at));
  return at;
}
