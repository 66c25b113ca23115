// The ids of the sprites that a sentence can speak of. Stories and scenes meet in these.
import type { Group, GroupRow, SourceRecord } from '../../src/join/run';
import { SIDES, type Side } from '../../src/join/sides';
import { TAGS } from './cast';

export const recordId = ({ side, row }: SourceRecord): string => `${TAGS[side]}${row}`;
export const lineId = (record: SourceRecord): string => `line ${recordId(record)}`;
export const fileId = (side: Side): string => `file ${side}`;
export const splitId = (side: Side, mapper: number): string => `split ${side} ${mapper}`;
export const mapperId = (side: Side, mapper: number): string => `mapper ${side} ${mapper}`;
export const reducerId = (reducer: number): string => `reducer ${reducer}`;
export const partId = (reducer: number): string => `part ${reducer}`;
export const titleOf = (id: string): string => `${id} title`;

export const groupId = ({ index }: Group): string => `group ${index}`;
/** What stands for the rows of a large group that are not on stage. */
export const restId = ({ index }: Group): string => `rest ${index}`;
export const halfRowId = (group: Group, row: GroupRow, side: Side): string => `row ${group.index}.${row.index} ${side}`;
export const rowIds = (group: Group, row: GroupRow): string[] => SIDES.map((side) => halfRowId(group, row, side));

/** In Compare, the line whose turn it is. */
export const CURSOR_ID = 'cursor';
