import { ROW_KINDS, RULES, type JoinType, type RowKind } from '../../../src/join/joinTypes';
import { keyLabel, NO_KEY, type Key } from '../../../src/join/keys/keys';
import { keeps, recordsIn, rowsFrom, type Lot, type Lots, type Span } from '../../../src/join/run/overview';
import { sideNames } from '../../../src/join/sideNames';
import { SIDES } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import type { Subject } from './subject';

/** It never rounds to none or to all. */
export function percent(part: number, whole: number): string {
  const rounded = Math.round((100 * part) / whole);
  if (rounded === 0 && part > 0) return '<1%';
  return rounded === 100 && part < whole ? '>99%' : `${rounded}%`;
}

export const rowsOf = (lots: Lots, type: JoinType): number =>
  ROW_KINDS.reduce((sum, kind) => sum + rowsFrom(RULES[type], kind, lots[kind]), 0);

export const droppedOf = (lots: Lots, type: JoinType): number =>
  ROW_KINDS.reduce((sum, kind) => sum + (keeps(RULES[type], kind) ? 0 : recordsIn(lots[kind])), 0);

export const keyName = ({ summary }: Subject, key: Key): string =>
  key === NO_KEY ? t('noKey') : keyLabel(key, summary.keyColumns.left.length);

export function laneName({ traffic }: Subject, { from, to }: Span): string {
  const range = { first: from, last: to - 1 };
  if (traffic.held) return to - from === 1 ? t('wholeMapper', range) : t('wholeMappers', range);
  return to - from === 1 ? t('reducer', { reducer: from }) : t('wholeReducers', range);
}

/** With no span, the files of the mappers whose records were ruled out. */
export function partName({ traffic }: Subject, span?: Span): string {
  if (!span) return 'part-m-…';
  const first = `part-${traffic.held ? 'm' : 'r'}-${String(span.from).padStart(5, '0')}`;
  return span.to - span.from === 1 ? first : `${first}…${span.to - 1}`;
}

/** The records of some groups, and then what becomes of them. */
export function factsOf({ summary, type }: Subject, kind: RowKind, lot: Lot): string[] {
  if (!type) return [t('recordCount', { count: recordsIn(lot) })];
  const records = SIDES.filter((side) => lot[side] > 0).map((side) =>
    t('wholeRecordsOf', { count: lot[side], file: sideNames(summary.tables)[side] }),
  );
  const rows = rowsFrom(RULES[type], kind, lot);
  if (kind === 'matched')
    return [...records, keeps(RULES[type], kind) ? t('wholeMakes', { type, rows }) : t('wholeDrops', { type })];
  return [...records, rows > 0 ? t('wholeKeepsAlone', { type, rows }) : t('wholeDropsAlone', { type })];
}
