// The salted join. Nobody knows the hot keys until they are counted, so it starts from a shuffle of the keys, which
// moves no record. Then each hot key's larger side is dealt over several reducers, and each of them gets a copy of its
// other side. Every pair still meets exactly once.
import { both, SIDES, type Both } from '../../join/sides';
import { hotThreshold, isHot, saltCount, saltedReducer, saltingOf } from '../../join/strategies/strategies';
import type { HotKey } from '../../join/strategies/strategyReport';
import { groupOf, type Pile } from '../intermediate/piles';
import { addVolume, volumeOfGroup, type Reducible, type Segment } from '../intermediate/segment';
import { sizeOf } from '../runtime/portions';
import { countersOf, ofBoth, reducerReport, total } from '../phases/stages';
import type { Joined } from '../results/joined';
import type { KeyGroups } from '../results/keyGroups';
import { reduced, reducerShares } from '../results/reduced';
import type { Shuffled } from '../results/shuffled';
import { checkpoint, type Task } from '../runtime/task';
import type { Engine } from '../tasks';
import type { SaltTask } from '../tasks/salt';

interface Hot extends HotKey {
  segment: Segment;
  /** Its place in the segment, and that of its first record of each side. */
  group: number;
  first: Both<number>;
  /** For each side, what each salt gets. A copied side has one list for all. */
  piles: Both<Pile[][]>;
}

export async function salted(counted: Shuffled, salt: number | undefined, task: Task): Promise<Joined> {
  const { workspace: engine, groups, tally } = counted;
  const salts = saltCount(groups.reducers, salt);
  const threshold = hotThreshold(ofBoth(both((side) => tally.sides[side].records)), groups.reducers);
  const hot = salts > 1 ? hotKeysOf(groups, threshold, salts) : [];
  await deal(engine, hot, task);

  const byReducer = shareOut(engine, groups, hot);
  const hotKeys = hot.map(({ key, records, salts, copied, reducers }) => ({ key, records, salts, copied, reducers }));
  const stages = { ...counted.stages, reducers: byReducer.map(reducerReport), hotKeys };
  const counters = countersOf(stages, counted.tables);
  const { rows, parts } = reduced(engine, reducerShares(byReducer), tally);
  // A left record's rows must follow in the right input's order, which dealing the right side would lose.
  const inLeftOrder = () => {
    const leftDealt = hot.filter(({ copied }) => copied !== 'left');
    return reduced(engine, reducerShares(shareOut(engine, groups, leftDealt)), tally).rows;
  };
  return {
    ...counted,
    rows: (request, onDone) => (request.order === 'left' ? inLeftOrder() : rows)(request, onDone),
    parts,
    account: async () => ({ ...counted, stages, counters }),
  };
}

/** The records with no key are dealt however few they are, since none of them needs another. */
function hotKeysOf(groups: KeyGroups, threshold: number, salts: number): Hot[] {
  const hot: Hot[] = [];
  for (const [n, segment] of groups.segments.entries()) {
    if (ofBoth(segment.records) <= threshold && !segment.keyless) continue;
    const reader = groups.read(n);
    for (let group = 0; group < segment.groups; group++) {
      const size = reader.size(group);
      if (!size.keyless && !isHot(size, threshold)) continue;
      const salting = saltingOf(size, salts);
      const usual = groups.reducerOf(segment);
      hot.push({
        ...salting,
        key: reader.key(group),
        records: both((side) => size[side]),
        reducers: Array.from({ length: salting.salts }, (_, salt) => saltedReducer(usual, salt, groups.reducers)),
        segment,
        group,
        first: both((side) => reader.recordsBefore(group, side)),
        piles: both((side) => Array.from({ length: side === salting.copied ? 1 : salting.salts }, () => [])),
      });
    }
  }
  return hot;
}

/** Fills the hot keys' piles, about a split of records to a task. */
async function deal(engine: Engine, hot: Hot[], task: Task): Promise<void> {
  const stretches: { request: SaltTask; dealtBefore: number; piles: Pile[][] }[] = [];
  for (const { segment, first, records, piles } of hot) {
    for (const side of SIDES) {
      const step = Math.ceil((engine.budget.splitBytes * segment.records[side]) / segment.bytes[side]);
      for (let n = 0; n < records[side]; n += step) {
        const [from, to] = [first[side] + n, first[side] + Math.min(n + step, records[side])];
        const request = { segment, side, from, to, salts: piles[side].length };
        stretches.push({ request, dealtBefore: n, piles: piles[side] });
      }
    }
  }
  let done = 0;
  const answers = engine.inOrder(stretches, ({ request }) => engine.perform('dealSalts', request));
  for await (const [dealt, { dealtBefore, piles }] of answers) {
    dealt.forEach((pile, n) => piles[(dealtBefore + n) % piles.length]!.push(pile));
    await checkpoint(task, 'shuffle', ++done / stretches.length, stretches.length * engine.budget.splitBytes);
  }
}

/** Each reducer has its other keys first, and then its shares of these. */
function shareOut({ store }: Engine, groups: KeyGroups, hot: Hot[]): Reducible[][] {
  const byReducer = groups.byReducer.map((segments) => segments.map((segment) => without(segment, hot)));
  for (const { segment, reducers, copied, piles } of hot) {
    reducers.forEach((reducer, salt) => {
      const own = both((side) => piles[side][side === copied ? 0 : salt]!);
      const share = groupOf(store, own, segment.keyless);
      // A semi join writes a left record once, so its copies have no rows there.
      if (salt > 0 && copied === 'left') share.volume.matchedLeft = 0;
      byReducer[reducer]!.push({ ...share, copied: salt > 0 ? copied : undefined });
    });
  }
  return byReducer;
}

function without(segment: Segment, hot: Hot[]): Reducible {
  const gone = hot.filter((key) => key.segment === segment);
  const volume = { ...segment.volume };
  for (const { records } of gone) addVolume(volume, volumeOfGroup({ ...records, keyless: segment.keyless }), -1);
  return {
    ...segment,
    omitted: gone.map(({ group }) => group),
    volume,
    records: both((side) => segment.records[side] - total(gone, ({ records }) => records[side])),
    bytes: both((side) => segment.bytes[side] - total(gone, ({ piles }) => sizeOf(piles[side].flat()))),
  };
}
