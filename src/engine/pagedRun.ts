import { resultColumns } from '../join/columns';
import { both, type Both, type Side } from '../join/description';
import {
  isMatched,
  nthPairing,
  onlyRows,
  perType,
  rowCount,
  RULES,
  type GroupSize,
  type JoinType,
  type Pairing,
} from '../join/joinTypes';
import type { Group, GroupQuery, ResultRow, RowQuery, Run, RunSummary, SourceRecord } from '../join/run';
import { RecordView } from '../tables/records';
import { listGroups } from './groupLists';
import { RowAssembler } from './reduce';
import { RowIndex } from './rowIndex';
import { keyOrder, rowOrder, type RowSource } from './rowOrder';
import type { Shuffled } from './runJob';
import { chooseShowcase } from './showcase';

/** Cells are cut to this for display. Saving never goes through here. */
const DISPLAY_BYTES = 2000;

/** Remembers the last answer only, since each is as large as the run. */
function lastOnly<Query, Answer>(compute: (query: Query) => Answer): (query: Query) => Answer {
  let last: { id: string; answer: Answer } | undefined;
  return (query) => {
    const id = JSON.stringify(query);
    if (last?.id !== id) last = { id, answer: compute(query) };
    return last.answer;
  };
}

/** Serves a shuffled job by page. Its indexes are built when first asked for. */
export function pagedRun(run: Shuffled): Run {
  const { groups } = run;
  const groupList = lastOnly((query: GroupQuery) => listGroups(run, query));
  const keyOrderIndex = lastOnly((type: JoinType) => new RowIndex(keyOrder(groups, RULES[type])));
  const rowIndex = lastOnly(({ type, order, kind, key }: RowQuery) => {
    const rule = kind ? onlyRows(kind, RULES[type]) : RULES[type];
    if (key === undefined) return new RowIndex(rowOrder(groups, rule, order));
    const group = groups.find(key);
    return new RowIndex(keyOrder(groups, rule, group === undefined ? [0, 0] : [group, group + 1]));
  });

  return {
    summary: async () => summarize(run),

    async groups(query, { offset, limit }) {
      const list = groupList(query);
      return {
        total: list.length,
        items: [...list.subarray(offset, offset + limit)].map((index) => describeGroup(run, index)),
      };
    },

    positionOf: async (query, key) => groupList(query).indexOf(groups.find(key) ?? -1),

    async groupDetails(keys, result, recordsPerSide) {
      const assembler = new RowAssembler(run, resultColumns(run, result));
      const indexes = [...new Set(keys)].flatMap((key) => groups.find(key) ?? []).sort((a, b) => a - b);
      return indexes.map((index) => {
        const group = describeGroup(run, index);
        const shown = { ...both((side) => Math.min(group[side], recordsPerSide)), keyless: group.keyless };
        const pairings = perType((type) => pairingsOf(type, shown));
        return {
          ...group,
          records: both((side) => firstRecords(run, index, side, shown[side])),
          pairings,
          output: pairings[result.type].map((pairing) => ({
            ...pairing,
            index: placeInGroup(result.type, group, pairing),
            cells: assembler.cells({ group: index, ...pairing }, DISPLAY_BYTES),
          })),
          rowsBefore: keyOrderIndex(result.type).before(index),
        };
      });
    },

    async rows(query, range) {
      const index = rowIndex(query);
      const assembler = new RowAssembler(run, resultColumns(run, query));
      return { total: index.total, items: index.page(range).map((row) => describeRow(run, row, assembler)) };
    },
  };
}

function summarize(run: Shuffled): RunSummary {
  const { tables, keyColumns, groups, tally, blankRows, findings } = run;
  const showcase = chooseShowcase(run);
  return {
    tables,
    keyColumns,
    sides: both((side) => ({
      ...tally.sides[side],
      blankRows: blankRows[side],
      mappers: groups.outputs.filter((output) => output.side === side).length,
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

function firstRecords({ groups, tables }: Shuffled, group: number, side: Side, count: number): SourceRecord[] {
  const { columns } = tables[side];
  const view = new RecordView(columns.length);
  return Array.from({ length: count }, (_, n) => {
    const position = groups.position(group, side, n);
    groups.load(position, view);
    return { side, ...groups.origin(position), cells: columns.map((_, column) => view.cell(column, DISPLAY_BYTES)) };
  });
}

function pairingsOf(type: JoinType, size: GroupSize): Pairing[] {
  return Array.from({ length: rowCount(RULES[type], size) }, (_, n) => nthPairing(RULES[type], size, n));
}

/** The inverse of `nthPairing`. */
function placeInGroup(type: JoinType, size: Both<number>, { left, right }: Pairing): number {
  if (left === null) return (RULES[type].unmatched.left ? size.left : 0) + right!;
  return right === null ? left : left * size.right + right;
}

function describeRow({ groups }: Shuffled, row: RowSource, assembler: RowAssembler): ResultRow {
  const unmatchedKind = row.left === null ? 'rightOnly' : 'leftOnly';
  return {
    key: groups.key(row.group),
    group: row.group,
    kind: isMatched(groups.size(row.group)) ? 'matched' : unmatchedKind,
    cells: assembler.cells(row, DISPLAY_BYTES),
    sources: both((side) => {
      const n = row[side];
      return n === null ? null : groups.origin(groups.position(row.group, side, n));
    }),
  };
}
