// The ids of the sprites that a sentence can speak of. Stories and scenes meet in these.
import type { Group, GroupRow, SourceRecord } from '../../src/join/run/run';
import { SIDES, type Side } from '../../src/join/sides';
import { TAGS, type Cast, type StagedGroup, type StagedRecord } from './cast';

export const recordId = ({ side, row, copy }: StagedRecord): string => `${TAGS[side]}${row}${copy ? `.${copy}` : ''}`;
export const lineId = (record: SourceRecord): string => `line ${recordId(record)}`;
export const fileId = (side: Side): string => `file ${side}`;
export const splitId = (side: Side, mapper: number): string => `split ${side} ${mapper}`;
export const mapperId = (side: Side, mapper: number): string => `mapper ${side} ${mapper}`;
export const reducerId = (reducer: number): string => `reducer ${reducer}`;
export const titleOf = (id: string): string => `${id} title`;

/** A part file's name is its id too. */
export const partName = (task: 'm' | 'r', n: number): string => `part-${task}-${String(n).padStart(5, '0')}`;
export const partOf = ({ share, reducer }: StagedGroup): string =>
  share?.mapper === undefined ? partName('r', reducer) : partName('m', share.mapper);
export const firstPart = ({ report }: Cast): string => partName(report?.held ? 'm' : 'r', 0);

export const groupId = ({ index }: Group): string => `group ${index}`;
/** What stands for the rows of a large group that are not on stage. */
export const restId = ({ index }: Group): string => `rest ${index}`;
export const halfRowId = (group: Group, row: GroupRow, side: Side): string => `row ${group.index}.${row.index} ${side}`;
export const rowIds = (group: Group, row: GroupRow): string[] => SIDES.map((side) => halfRowId(group, row, side));

/** In Compare, the line whose turn it is. */
export const CURSOR_ID = 'cursor';
