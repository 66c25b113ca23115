// A group too large to hold is read from the run a few pages at a time, around the step and wherever the user has scrolled.
import { nthPairing, placeInGroup, RULES, type JoinType } from '../../src/join/joinTypes';
import type { GroupDetail, Run, SourceRecord } from '../../src/join/run/run';
import { both, opposite, SIDES, type Side } from '../../src/join/sides';
import { hiddenRecords, type Cast, type Excerpt, type List } from '../timeline/cast';
import { MOST_LINES, type Scrolled } from '../timeline/scene';
import { isEarly, pairingAt, type Place } from '../timeline/story';

const PAGE = 32;

/** Its one group is the large one. */
type Large = Pick<Cast, 'groups' | 'options'>;

export interface Wanted {
  told: Excerpt['told'];
  /** Where each page starts. */
  pages: Record<List, number[]>;
}

const pageOf = (n: number): number => n - (n % PAGE);

/** What must be at hand to draw a place, and to take a step either way from it. */
export function wantedFor({ groups, options }: Large, place: Place, scrolled: Scrolled): Wanted {
  const group = groups[0]!;
  const rows = group.rows[options.type];
  const row = rowAt(group, options.type, place);
  const told = { start: Math.max(0, pageOf(row) - 1), end: Math.min(rows, pageOf(row) + PAGE + 1) };

  const pages = (list: List, length: number, followed: number[]): number[] => {
    const centres = new Set([...followed, scrolled[list] ?? followed[0] ?? 0].map(pageOf));
    const reach = Math.ceil(MOST_LINES / PAGE);
    const near = [...centres].flatMap((centre) =>
      Array.from({ length: 2 * reach + 1 }, (_, n) => centre + (n - reach) * PAGE),
    );
    return [...new Set(near)].filter((start) => start >= 0 && start < length);
  };
  const ofRows = pages('rows', rows, [0, row]);
  if (group.partnered) return { told, pages: { left: [], right: [], rows: ofRows } };
  const pairings = Array.from({ length: told.end - told.start }, (_, n) =>
    nthPairing(RULES[options.type], group, told.start + n),
  );
  // Until the first row is out, and beside a NULL, a side shows its first records.
  const records = both((side) => pages(side, group[side], [0, ...pairings.map((pairing) => pairing[side] ?? 0)]));
  return { told, pages: { ...records, rows: ofRows } };
}

/** The row that a place is at or, like `locate`, nearest to. */
function rowAt(group: GroupDetail, type: JoinType, place: Place): number {
  if (place.key !== group.key || isEarly(place)) return 0;
  const last = Math.max(0, group.rows[type] - 1);
  if (place.row !== undefined) return Math.min(place.row, last);
  const pairing = pairingAt(place);
  if (!pairing || group.partnered) return last;
  const row = placeInGroup(type, group, pairing);
  const found = nthPairing(RULES[type], group, row);
  return row <= last && SIDES.every((side) => found[side] === pairing[side]) ? row : last;
}

/** What the group's first step needs. Neighbours in a file are often alike, so it has the middle of each side too. */
export function loadOpening(run: Run, cast: Large): Promise<Excerpt> {
  const group = cast.groups[0]!;
  const middles = both((side) => Math.floor(group[side] / 2));
  return loadExcerpt(run, cast, wantedFor(cast, { beat: 'receive', key: group.key }, middles));
}

/** Reads what is wanted, but for the pages that the last excerpt of the same cast has. */
export async function loadExcerpt(run: Run, cast: Large, { told, pages }: Wanted, last?: Excerpt): Promise<Excerpt> {
  const gather = async <Item>(
    starts: number[],
    held: Map<number, Item> | undefined,
    read: (start: number) => Promise<Item[]>,
  ) => {
    const kept = [...(held ?? [])].filter(([n]) => starts.includes(pageOf(n)));
    const missing = starts.filter((start) => !held?.has(start));
    const fresh = await Promise.all(
      missing.map(async (start) => (await read(start)).map((item, n) => [start + n, item] as const)),
    );
    return new Map([...kept, ...fresh.flat()]);
  };
  const ofSide = (side: Side) =>
    gather(pages[side], last?.records[side], (start) => readRecords(run, cast, side, start));
  const [left, right, rows] = await Promise.all([
    ofSide('left'),
    ofSide('right'),
    gather(pages.rows, last?.rows, (offset) =>
      run.groupRows(cast.groups[0]!.key, cast.options, { offset, limit: PAGE }),
    ),
  ]);
  const records = { left, right };
  // Compared records are not read by the page: a row's partner may stand anywhere.
  for (const row of cast.groups[0]!.partnered ? rows.values() : [])
    for (const side of SIDES) if (row[side] !== null) records[side].set(row[side], row.records[side]!);
  return { told, records, rows };
}

/** A page of one side of the cast's group. */
async function readRecords(run: Run, { groups, options }: Large, side: Side, start: number): Promise<SourceRecord[]> {
  const group = groups[0]!;
  if (hiddenRecords(group, side) === 0) return group.records[side];
  // With only the other side's last record, the run has few rows to make.
  const from = both((each) => (each === side ? start : group[opposite(side)]));
  const [detail] = await run.groupDetails([group.key], options, PAGE, from);
  return detail?.records[side] ?? [];
}
