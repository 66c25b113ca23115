import { resolveKey, resultColumns, type Schema } from '../../src/join/columns/columns';
import type { ColumnChoice, Join } from '../../src/join/description';
import type { Both } from '../../src/join/sides';
import { hasColumns, hasKey } from './chosenColumns';

/** A step's chosen columns, as the step after it would choose them from its left table. */
export function carriedOn(join: Join, tables?: Both<Schema>): ColumnChoice[] | undefined {
  if (!join.select || !tables || !hasKey(tables, join) || !hasColumns(tables, join)) return undefined;
  const keyed = { tables, keyColumns: resolveKey(tables, join.on) };
  const { type, keepKeys, select } = join;
  const handedOn = resultColumns(keyed, { type, keepKeys });
  return resultColumns(keyed, { type, keepKeys, select }).flatMap(({ side, index, twin, name }) => {
    const own = handedOn.find((column) => column.side === side && column.index === index);
    const column = (own ?? handedOn.find((merged) => merged.side === 'left' && merged.index === twin))?.name;
    return column === undefined ? [] : { side: 'left', column, as: column === name ? undefined : name };
  });
}
