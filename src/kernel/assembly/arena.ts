// The allocator. It only ever adds, and frees all that came after some point at once.
// Each instance grows the memory for itself, and uses only what it grew. So several can share one memory.

const PAGE: usize = 1 << 16;
const ALIGNMENT: usize = 16;

/** The latest stretch that it has, and the first free place there. */
let start: usize = 0;
let end: usize = 0;
let next: usize = 0;
let ownPages: i32 = 0;

export function claim(length: usize): usize {
  length = (length + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
  if (length > end - next) growMemory(length);
  next += length;
  return next - length;
}

/** It doubles what it has if it can, since each step may cost a garbage collection. With no memory left, it traps. */
function growMemory(length: usize): void {
  const needed = i32(length / PAGE) + 1;
  let pages = max(needed, ownPages);
  let pagesBefore = memory.grow(pages);
  if (pagesBefore < 0) pagesBefore = memory.grow((pages = needed));
  if (pagesBefore < 0) unreachable();
  ownPages += pages;
  if (pagesBefore * PAGE !== end) start = next = pagesBefore * PAGE;
  end = (pagesBefore + pages) * PAGE;
}

/** For `new`. AssemblyScript looks for an object's class and size just before it. */
export function newObject(size: usize, id: u32): usize {
  const object = claim(ALIGNMENT + size) + ALIGNMENT;
  store<u32>(object - 8, id);
  store<usize>(object - 4, size);
  return object;
}

/** Zeros that are the instance's own for good, unlike `memory.data`. It is for a file's top level. */
export function scratch(length: usize): usize {
  const list = claim(length);
  start = next;
  return list;
}

export function mark(): usize {
  return next;
}

/** Frees what was made after a mark. A later stretch lies higher, and an earlier one is not used again. */
export function rewind(to: usize): void {
  next = max(to, start);
}

export function reset(): void {
  next = start;
}
