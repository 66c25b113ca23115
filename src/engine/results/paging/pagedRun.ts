import { resultColumns } from '../../../join/columns/columns';
import type { ResultOptions } from '../../../join/description';
import { both, type Side } from '../../../join/sides';
import {
  nthPairing,
  perType,
  placeInGroup,
  rowCount,
  rowKindOf,
  RULES,
  type GroupSize,
  type JoinType,
  type Pairing,
  type Rule,
} from '../../../join/joinTypes';
import type { Cell } from '../../../join/keys/keys';
import { needsSifting, ruleOf } from '../../../join/run/rowView';
import type { Layouts } from '../../../kernel/rows';
import type { Group, Range, ResultRow, RowQuery, PagedRun, RunSummary, SourceRecord } from '../../../join/run/run';
import { LAYOUT, layoutsOf } from '../../intermediate/layouts';
import { overviewOf } from '../overview';
import type { Shuffled } from '../shuffled';
import { placedAlong } from './along';
import { groupPages } from './groupPages';
import { latest } from './latest';
import { inputOrder } from './locations';
import { keyOrder, oneGroup, type RowIndex, type RowSource } from './rowIndex';
import { chooseShowcase } from './showcase';
import { siftedIndex } from './siftedRows';
import { sweptExcerpt } from './sweptExcerpt';

/** Cells are cut to this for display. Saving never goes through here. */
const DISPLAY_BYTES = 2000;

/** Serves a shuffled job by page. Its indexes are built when first asked for. */
export function pagedRun(run: Shuffled): PagedRun {
  const { groups } = run;
  const lists = groupPages(run);
  const sifted = latest((query: RowQuery, task) => siftedIndex(run, query, task));
  let summary: RunSummary | undefined;
  let inInputOrder: Promise<(rule: Rule) => RowIndex> | undefined;

  const layoutsFor = (result: ResultOptions): Layouts => layoutsOf(resultColumns(run, result));

  async function rowIndex(query: RowQuery): Promise<RowIndex> {
    const { order, key } = query;
    // Where records are compared, a record's place does not give its partners.
    if (needsSifting(query) || (run.comparisons && order === 'left' && key === undefined)) return sifted.ask(query);
    const rule = ruleOf(query);
    if (key !== undefined) return oneGroup(groups, rule, groups.find(key));
    // The whole result is wanted again, so a sort that is under way is not.
    sifted.cancel();
    if (order === 'key') return keyOrder(groups, rule);
    inInputOrder ??= inputOrder(run).catch((error: unknown) => {
      inInputOrder = undefined;
      throw error;
    });
    return (await inInputOrder)(rule);
  }

  return {
    summary: async () => (summary ??= summarize(run)),

    overview: async (span) => overviewOf(groups, span),

    async groups(query, range) {
      const { total, items } = await lists.page(query, range);
      return { total, items: items.map(({ index, found }) => ({ ...describeGroup(run, index), found })) };
    },

    positionOf: (query, key) => lists.positionOf(query, key),

    async groupDetails(keys, result, recordsPerSide, wanted) {
      const layouts = layoutsFor(result);
      const rows = keyOrder(groups, RULES[result.type]);
      const indexes = [...new Set(keys)].flatMap((key) => groups.find(key) ?? []).sort((a, b) => a - b);
      return indexes.map((index) => {
        const group = describeGroup(run, index);
        const rowsBefore = rows.rowsBefore(index);
        if (group.partnered)
          return { ...group, ...sweptDetail(run, index, result.type, recordsPerSide, layouts), rowsBefore };
        const from = both((side) => Math.max(0, Math.min(wanted?.[side] ?? 0, group[side] - 1)));
        const shown = {
          ...both((side) => Math.min(group[side] - from[side], recordsPerSide)),
          keyless: group.keyless,
          changedIn: group.changedIn,
        };
        const inGroup = (pairing: Pairing): Pairing =>
          both((side) => (pairing[side] === null ? null : from[side] + pairing[side]));
        const pairings = perType((type) => pairingsOf(type, shown));
        return {
          ...group,
          from,
          records: both((side) => recordsOf(run, index, side, { offset: from[side], limit: shown[side] })),
          pairings,
          output: pairings[result.type].map((pairing) => ({
            ...pairing,
            index: placeInGroup(result.type, group, inGroup(pairing)),
            cells: cellsOf(run, { group: index, ...inGroup(pairing) }, layouts),
          })),
          rowsBefore,
        };
      });
    },

    async groupRows(key, result, range) {
      const layouts = layoutsFor(result);
      return oneGroup(groups, RULES[result.type], groups.find(key))
        .page(range)
        .map(({ group, ...row }, n) => {
          const read = both((side) =>
            row[side] === null ? [] : recordsOf(run, group, side, { offset: row[side], limit: 1 }),
          );
          const placed = run.axes ? placedAlong(read, run.axes) : read;
          const records = both((side) => placed[side][0] ?? null);
          return { ...row, index: range.offset + n, cells: cellsOf(run, { group, ...row }, layouts), records };
        });
    },

    async rows(query, range) {
      const index = await rowIndex(query);
      const layouts = layoutsFor(query);
      return { total: index.total, items: index.page(range).map((row) => describeRow(run, row, layouts)) };
    },
  };
}

function summarize(run: Shuffled): RunSummary {
  const { tables, keyColumns, comparisons, groups, tally, blankRows, findings } = run;
  const showcase = chooseShowcase(run);
  return {
    tables,
    keyColumns,
    comparisons,
    shared: run.shared,
    changes: run.changes,
    sides: both((side) => ({
      ...tally.sides[side],
      blankRows: blankRows[side],
      mappers: groups.mappers.filter((mapper) => mapper.side === side).length,
    })),
    reducers: groups.reducers,
    groups: groups.count,
    rows: tally.rows,
    findings,
    showcase: showcase.groups.map((group) => groups.key(group)),
    whole: showcase.whole,
  };
}

function describeGroup({ groups }: Shuffled, index: number): Group {
  const size = groups.size(index);
  return {
    ...size,
    index,
    key: groups.key(index),
    hash: groups.hash(index),
    reducer: groups.reducer(index),
    rows: perType((type) => rowCount(RULES[type], size)),
  };
}

function recordsOf({ groups }: Shuffled, group: number, side: Side, { offset, limit }: Range): SourceRecord[] {
  return Array.from({ length: limit }, (_, n) => ({
    side,
    ...groups.origin(group, side, offset + n),
    cells: groups.cells(group, side, offset + n, DISPLAY_BYTES),
  }));
}

function sweptDetail(run: Shuffled, group: number, type: JoinType, recordsPerSide: number, layouts: Layouts) {
  const { places, pairings, skipped } = sweptExcerpt(run.groups, group, recordsPerSide);
  const inGroup = (row: Pairing) => both((side) => (row[side] === null ? null : places[side][row[side]]!));
  return {
    from: both(() => 0),
    records: placedAlong(
      both((side) => places[side].flatMap((offset) => recordsOf(run, group, side, { offset, limit: 1 }))),
      run.axes!,
    ),
    pairings,
    output: pairings[type].map((row, n) => ({
      ...row,
      index: n + (RULES[type].unmatched.left ? skipped : 0),
      cells: cellsOf(run, { ...row, ...inGroup(row), group }, layouts),
    })),
  };
}

function cellsOf({ groups }: Shuffled, row: RowSource, { kinds, constants }: Layouts): Cell[] {
  const { group, left, right } = row;
  const records = both((side) => {
    const n = row[side];
    return n === null ? [] : groups.cells(group, side, n, DISPLAY_BYTES);
  });
  const cells = { ...records, constants };
  const alone = rowKindOf(groups.size(group), row) === 'matched' ? 'Once' : 'Only';
  const layout = right === null ? LAYOUT[`left${alone}`] : left === null ? LAYOUT[`right${alone}`] : LAYOUT.pair;
  return kinds[layout]!.map(({ source, index }) => cells[source][index]!);
}

function pairingsOf(type: JoinType, size: GroupSize): Pairing[] {
  return Array.from({ length: rowCount(RULES[type], size) }, (_, n) => nthPairing(RULES[type], size, n));
}

function describeRow(run: Shuffled, row: RowSource, layouts: Layouts): ResultRow {
  const { groups } = run;
  return {
    key: groups.key(row.group),
    group: row.group,
    kind: rowKindOf(groups.size(row.group), row),
    changedIn: groups.size(row.group).changedIn,
    cells: cellsOf(run, row, layouts),
    sources: both((side) => {
      const n = row[side];
      return n === null ? null : groups.origin(row.group, side, n);
    }),
  };
}
