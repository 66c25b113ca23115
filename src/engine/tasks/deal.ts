// Input order. Each row has the number of the record that it came from, and rows are dealt into piles by that number.
import type { Handle } from '../../kernel/exports';
import { fetchPortions } from '../intermediate/slices';
import { makeRows, type RowsTask } from '../reduce';
import type { Extent, Portions } from '../runtime/portions';
import { copiedTo, type Tools } from '../runtime/tools';

/** `count` piles, each for the next `2 ** shift` numbers from `first` on. */
export interface Piles {
  first: number;
  shift: number;
  count: number;
}

/** Some rows in the order of their piles, and the bounds of those. */
export interface Dealt {
  rows: Extent;
  bounds: Uint32Array;
}

function deal({ kernel, store }: Tools, rows: Handle, { first, shift, count }: Piles): Dealt {
  const [dealt, bounds] = kernel.fields(kernel.exports.deal(rows, first, shift, count, true), 2);
  return { rows: store.putSorted(kernel.view(dealt!)), bounds: kernel.numbers(bounds!).slice() };
}

export function reduceAndDeal(tools: Tools, task: RowsTask & { piles: Piles }): { dealt: Dealt; next: number } {
  const { handle, rows } = makeRows(tools, { ...task, isNumbered: true });
  return { dealt: deal(tools, handle, task.piles), next: task.from + rows };
}

export const dealAgain = (tools: Tools, { portions, piles }: { portions: Portions; piles: Piles }): Dealt =>
  deal(tools, fetchPortions(tools, portions).bytes, piles);

export interface PileTask {
  portions: Portions;
  first: number;
  /** How many numbers the pile is for. */
  span: number;
  home: Uint8Array;
}

/** Deals a pile once more, with a place for each number, and leaves the numbers off. */
export function sortPile(tools: Tools, { portions, first, span, home }: PileTask): Uint8Array {
  const { kernel } = tools;
  const [rows] = kernel.fields(kernel.exports.deal(fetchPortions(tools, portions).bytes, first, 0, span, false), 1);
  return copiedTo(home, kernel.view(rows!));
}
