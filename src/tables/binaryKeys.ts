import { findColumn } from '../join/columns/columns';
import type { KeyPart } from '../join/description';
import { opposite, SIDES, type Both, type Side } from '../join/sides';
import type { Table } from './table';

/** A table that takes a column of bytes for text when all of them happen to be UTF-8. */
export interface TableOfBytes extends Table {
  /** From now on, those of these columns that it took for text are in hex. */
  takeAsBinary?(columns: number[]): Promise<void>;
}

/** A key that is binary on one side is binary on the other, or `ab` would meet the byte 0xAB and miss its own bytes. */
export async function agreeOnBinaryKeys(tables: Both<TableOfBytes>, on: KeyPart[]): Promise<void> {
  const columnOf = (side: Side, part: KeyPart) => findColumn(tables[side].info.columns, part[side]);
  const isBinary = (side: Side, part: KeyPart) =>
    tables[side].info.types?.[columnOf(side, part) ?? -1]?.kind === 'binary';
  for (const side of SIDES) {
    const columns = on.filter((part) => isBinary(opposite(side), part)).flatMap((part) => columnOf(side, part) ?? []);
    await tables[side].takeAsBinary?.(columns);
  }
}
