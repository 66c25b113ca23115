import { recordsIn, sumByKind, type Lots, type Span } from '../../../src/join/run/overview';
import { both, type Both } from '../../../src/join/sides';
import { recordsOf } from './subject';
import type { Piece, Traffic } from './traffic';

/** One task, or several neighbours where there is no room for each. */
export interface Lane {
  id: string;
  /** None for the records that a filter rules out, which reach no task. */
  span?: Span;
  lots: Lots;
  copies: Both<number>;
  /** With the copies. */
  records: number;
  tiles: Piece[];
}

/** A task with this many times the mean of the records keeps a lane to itself. */
const STRAGGLER = 2;

export function lanesOf({ span, tasks, tiles, copies, ruledOut }: Traffic, most: number): Lane[] {
  const loads = tasks.map((lots, n) => recordsOf(lots) + recordsIn(copies[n]!));
  const bounds = boundsOf(loads, most);
  const lanes = bounds.slice(1).map((end, n): Lane => {
    const [from, to] = [span.from + bounds[n]!, span.from + end];
    const lots = sumByKind(tasks.slice(bounds[n], end));
    const copied = both((side) => copies.slice(bounds[n], end).reduce((sum, own) => sum + own[side], 0));
    return {
      id: `${from}-${to}`,
      span: { from, to },
      lots,
      copies: copied,
      records: recordsOf(lots) + recordsIn(copied),
      tiles: tiles.filter(({ task }) => task >= from && task < to),
    };
  });
  if (!ruledOut || recordsOf(ruledOut) === 0) return lanes;
  return [
    ...lanes,
    { id: 'ruled out', lots: ruledOut, copies: both(() => 0), records: recordsOf(ruledOut), tiles: [] },
  ];
}

function boundsOf(loads: number[], most: number): number[] {
  const count = loads.length;
  const mean = loads.reduce((sum, load) => sum + load, 0) / count;
  const stragglers = [...loads.keys()]
    .filter((task) => count > most && loads[task]! > STRAGGLER * mean)
    .sort((a, b) => loads[b]! - loads[a]!)
    .slice(0, Math.ceil(most / 4));
  // Each straggler may cut a lane in three.
  const step = Math.ceil(count / Math.max(1, most - 2 * stragglers.length));
  const even = Array.from({ length: Math.ceil(count / step) }, (_, n) => n * step);
  return [...new Set([...even, ...stragglers.flatMap((task) => [task, task + 1]), count])].sort((a, b) => a - b);
}
