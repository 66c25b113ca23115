// Where each strategy takes a run's records. The overview says what matches, and the strategy's report who got it.
import { isMatched, RULES, type RowKind } from '../../../src/join/joinTypes';
import { NO_KEY } from '../../../src/join/keys/keys';
import {
  perKind,
  recordsIn,
  sumOf,
  type Lot,
  type Lots,
  type Overview,
  type Span,
  type Tile,
} from '../../../src/join/run/overview';
import { both, opposite, SIDES, type Both, type Side } from '../../../src/join/sides';
import type { HotKey, StrategyReport, TaskLoad } from '../../../src/join/strategies/strategyReport';

/** A group, or one reducer's share of a salted one. */
export interface Piece extends Tile {
  share?: { salt: number; salts: number; pairs: number };
}

/** `tasks` counts each record once, however often it is copied. A lot whose groups nobody counted has none. */
export interface Traffic extends Overview {
  tiles: Piece[];
  /** For each task of the span. */
  copies: Both<number>[];
  /** Map-side: the records of which the tasks have only copies. */
  held?: Lots;
  /** Bloom: the records that reach no task. */
  ruledOut?: Lots;
  report?: StrategyReport;
}

const only = (side: Side, records: number): Lot => ({ ...sumOf([]), [side]: records });

const lotsWith = (some: Partial<Lots>): Lots => perKind((kind) => some[kind] ?? sumOf([]));

export const lotOf = ({ left, right, pairs, share }: Piece): Lot => ({
  groups: 1,
  left,
  right,
  pairs: share?.pairs ?? pairs ?? left * right,
});

export const plus = (lot: Lot, more: Lot, times = 1): Lot => ({
  groups: lot.groups + times * more.groups,
  left: lot.left + times * more.left,
  right: lot.right + times * more.right,
  pairs: lot.pairs + times * more.pairs,
});

/** The tasks that join. */
export const joinersOf = (report: StrategyReport): TaskLoad[] => (report.held ? report.mappers : report.reducers);

/** A key with one salt stays where it is. */
export const dealtKeys = (report?: StrategyReport): HotKey[] => report?.hotKeys?.filter(({ salts }) => salts > 1) ?? [];

/** For map-side, whose tasks are not reducers, `overview` is of the whole run. Otherwise it is of the span. */
export function trafficOf(overview: Overview, report?: StrategyReport, span?: Span): Traffic {
  const plain = { ...overview, copies: overview.tasks.map(() => both(() => 0)), report };
  if (report?.held) return mapSide(overview, report, report.held.side, span ?? { from: 0, to: report.mappers.length });
  if (report?.filter) return filtered(plain, report, report.filter.side, report.filter.ruledOut);
  return report?.hotKeys ? salted(plain, report) : plain;
}

function mapSide(whole: Overview, report: StrategyReport, held: Side, span: Span): Traffic {
  const streamed = opposite(held);
  const mappers = report.mappers.slice(span.from, span.to);
  const keepsAlone = RULES[report.type].unmatched[streamed];
  const tasks = mappers.map(({ records, unmatched, rows }) => {
    const alone = unmatched[streamed];
    const matched = { ...only(streamed, records[streamed] - alone), pairs: rows - (keepsAlone ? alone : 0) };
    return lotsWith({ matched, [`${streamed}Only`]: only(streamed, alone) });
  });
  const heldLots = perKind((kind) => only(held, sumOf(whole.tasks.map((lots) => lots[kind]))[held]));
  return { span, tasks, tiles: [], others: {}, copies: mappers.map(({ copies }) => copies), held: heldLots, report };
}

/** Of the tested side's records with no partner, only the false positives are left in the reducers. */
function filtered(plain: Traffic, report: StrategyReport, side: Side, ruledOut: number): Traffic {
  const kind: RowKind = `${side}Only`;
  const reducers = report.reducers.slice(plain.span.from, plain.span.to);
  return {
    ...plain,
    tasks: plain.tasks.map((lots, n) => ({ ...lots, [kind]: only(side, reducers[n]!.unmatched[side]) })),
    tiles: plain.tiles.filter((tile) => tile.kind !== kind),
    others: { ...plain.others, [kind]: undefined },
    ruledOut: reducers.length === report.reducers.length ? lotsWith({ [kind]: only(side, ruledOut) }) : undefined,
  };
}

/** Each hot key leaves its usual reducer, and its shares arrive at theirs. */
function salted(plain: Traffic, report: StrategyReport): Traffic {
  const { from, to } = plain.span;
  const tasks = plain.tasks.map((lots) => ({ ...lots }));
  const count = (piece: Piece, times: number): boolean => {
    const lots = tasks[piece.task - from];
    if (lots) lots[piece.kind] = plus(lots[piece.kind], lotOf(piece), times);
    return lots !== undefined;
  };
  const tiles = new Set<Piece>(plain.tiles);
  for (const [n, hot] of dealtKeys(report).entries()) {
    for (const whole of partsOf(hot, -1 - n)) {
      const usual = plain.tiles.find((tile) => isSame(tile, whole));
      tiles.delete(usual!);
      count(whole, -1);
      for (const share of sharesOf({ ...whole, ...usual }, hot)) if (count(share, 1)) tiles.add(share);
    }
  }
  const copies = report.reducers.slice(from, to).map((reducer) => reducer.copies);
  return { ...plain, tasks, copies, tiles: [...tiles].sort((a, b) => recordsIn(b) - recordsIn(a)) };
}

/** An exported page may not have the tile's key. */
const isSame = (tile: Tile, { task, left, right, key }: Tile): boolean =>
  tile.task === task && tile.left === left && tile.right === right && (tile.key ?? key) === key;

function partsOf({ key, records, reducers }: HotKey, group: number): Tile[] {
  const place = { key, group, task: reducers[0]! };
  if (isMatched({ ...records, keyless: key === NO_KEY })) return [{ ...place, ...records, kind: 'matched' }];
  const present = SIDES.filter((side) => records[side] > 0);
  return present.map((side) => ({ ...place, left: 0, right: 0, [side]: records[side], kind: `${side}Only` }));
}

function sharesOf(whole: Tile, { reducers, salts, copied }: HotKey): Piece[] {
  const shares = reducers.map((task, salt) => {
    const got = both((side) => (side === copied ? whole[side] : Math.ceil((whole[side] - salt) / salts)));
    const originals = both((side) => (side === copied && salt > 0 ? 0 : got[side]));
    return { ...whole, ...originals, task, share: { salt, salts, pairs: got.left * got.right } };
  });
  return shares.filter((share) => recordsIn(share) > 0);
}
