// Counts key groups from their sizes alone. ../tally.ts reads the outcome.
import { Bytes } from './bytes';

/** The few groups that are largest by some measure, and how many had any of it. */
class Leaders {
  private count: f64 = 0;
  /** Pairs of a size and a group, the largest first. */
  private readonly best: Bytes;

  constructor(places: u32) {
    const best = new Bytes(16 * places);
    memory.fill(best.extend(16 * places), 0, 16 * places);
    this.best = best;
  }

  offer(group: u32, size: f64): void {
    this.count += 1;
    if (size > load<f64>(this.best.end - 16)) this.admit(group, size);
  }

  addTo(numbers: Bytes): void {
    store<f64>(numbers.extend(8), this.count);
    memory.copy(numbers.extend(this.best.length), this.best.start, this.best.length);
  }

  private admit(group: u32, size: f64): void {
    let at = this.best.end - 16;
    for (; at > this.best.start && size > load<f64>(at - 16); at -= 16) v128.store(at, v128.load(at - 16));
    store<f64>(at, size);
    store<f64>(at + 8, group);
  }
}

export function tally(sizes: Bytes, places: u32): Bytes {
  const matched = new Leaders(places);
  const manyToMany = new Leaders(places);
  const leftOnly = new Leaders(places);
  const rightOnly = new Leaders(places);
  const leftRepeated = new Leaders(places);
  const rightRepeated = new Leaders(places);
  let pairs: f64 = 0;
  let lefts: f64 = 0;
  let rights: f64 = 0;
  let leftsAlone: f64 = 0;
  let rightsAlone: f64 = 0;
  let manyToManyRecords: f64 = 0;
  for (let at = sizes.start, group: u32 = 0; at < sizes.end; at += 8, group++) {
    const left: f64 = load<u32>(at);
    const right: f64 = load<u32>(at + 4);
    // A hash table leaves gaps between its groups.
    if (left + right === 0) continue;
    pairs += left * right;
    lefts += left;
    rights += right;
    if (right === 0) leftsAlone += left;
    if (left === 0) rightsAlone += right;
    if (right === 0) leftOnly.offer(group, left);
    else if (left === 0) rightOnly.offer(group, right);
    else matched.offer(group, left * right);
    if (left > 1) leftRepeated.offer(group, left);
    if (right > 1) rightRepeated.offer(group, right);
    if (left <= 1 || right <= 1) continue;
    manyToMany.offer(group, left * right);
    manyToManyRecords += left + right;
  }

  const numbers = new Bytes(1024);
  const totals: StaticArray<f64> = [pairs, lefts, rights, leftsAlone, rightsAlone, manyToManyRecords];
  const standings: StaticArray<Leaders> = [matched, manyToMany, leftOnly, rightOnly, leftRepeated, rightRepeated];
  for (let n = 0; n < totals.length; n++) store<f64>(numbers.extend(8), totals[n]);
  for (let n = 0; n < standings.length; n++) standings[n].addTo(numbers);
  return numbers;
}

/** Groups' sizes, from their left counts and their right ones. */
export function zip(lefts: Bytes, rights: Bytes): Bytes {
  const sizes = new Bytes(2 * lefts.length);
  for (let at: usize = 0; at < lefts.length; at += 4) {
    sizes.push(load<u32>(lefts.start + at));
    sizes.push(load<u32>(rights.start + at));
  }
  return sizes;
}
