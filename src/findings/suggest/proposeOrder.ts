import type { KeyCandidate } from '../../join/inputs/preview';
import type { Table } from '../../tables/table';
import { isSound, suggestKeys, type Suggestion } from './keySuggestions';
import type { ScanOptions } from './scanTable';

/** A way to add one table to rows that hold another. */
interface Edge {
  from: number;
  to: number;
  /** Each row finds at most one partner, so none is repeated. */
  isLookup: boolean;
  score: KeyCandidate['score'];
}

/**
 * The order in which to join some tables. It starts from the one that can look up most of the others, as order lines
 * do their orders and those their customers, and leaves until last what would repeat rows or has no key in common.
 */
export async function proposeOrder(tables: Table[], options: ScanOptions): Promise<number[]> {
  const edges: Edge[] = [];
  for (const [from, left] of tables.entries()) {
    for (const [to, right] of [...tables.entries()].slice(from + 1)) {
      const best = (await suggestKeys({ left, right }, options)).find(isSound);
      if (best) edges.push(...bothWays(from, to, best));
    }
  }
  edges.sort((a, b) => Number(b.isLookup) - Number(a.isLookup) || b.score - a.score);

  const lookups = edges.filter(({ isLookup }) => isLookup);
  const reach = tables.map((_, first) => grownFrom(first, lookups).length);
  const order = grownFrom(reach.indexOf(Math.max(...reach)), edges);
  return [...new Set([...order, ...tables.keys()])];
}

const bothWays = (left: number, right: number, { score, isUnique }: Suggestion): Edge[] => [
  { from: left, to: right, score, isLookup: isUnique.right },
  { from: right, to: left, score, isLookup: isUnique.left },
];

/** The tables that can be reached, each by the earliest edge that leads to a new one. */
function grownFrom(first: number, edges: Edge[]): number[] {
  const order = [first];
  for (;;) {
    const next = edges.find(({ from, to }) => order.includes(from) && !order.includes(to));
    if (!next) return order;
    order.push(next.to);
  }
}
