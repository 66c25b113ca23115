import { sumByKind, type Lots, type Overview, type Span, type Tile } from '../../../src/join/overview';
import { recordsOf } from './subject';

/** One task, or several neighbours where there is no room for each. */
export interface Lane {
  id: string;
  span: Span;
  lots: Lots;
  records: number;
  tiles: Tile[];
}

/** A task with this many times the mean of the records keeps a lane to itself. */
const STRAGGLER = 2;

export function lanesOf(overview: Overview, most: number): Lane[] {
  const { span, tasks, tiles } = overview;
  const bounds = boundsOf(
    tasks.map((lots) => recordsOf([lots])),
    most,
  );
  return bounds.slice(1).map((end, n) => {
    const own = tasks.slice(bounds[n], end);
    const [from, to] = [span.from + bounds[n]!, span.from + end];
    return {
      id: `${from}-${to}`,
      span: { from, to },
      lots: sumByKind(own),
      records: recordsOf(own),
      tiles: tiles.filter(({ task }) => task >= from && task < to),
    };
  });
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
