import { both, opposite, SIDES, type Both, type Side } from '../join/description';
import type { TableInfo } from '../join/preview';

const squash = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Names that any table may give its own key, so that sharing one says little. */
const OWN_KEY = /^(id|no|nr|key|code|index|row)$/;

/** How strongly the names of two columns say that they hold the same thing, from 0 to 1. */
export function nameAffinity(tables: Both<TableInfo>): (columns: Both<number>) => number {
  const names = both((side) => (tables[side].hasHeader ? tables[side].columns.map(squash) : []));
  // A file's or a sheet's name, without a plural ending.
  const entities = both((side) =>
    [tables[side].name.replace(/^.*[\\/]|\..*$/g, ''), tables[side].form.sheet ?? '']
      .map((name) => squash(name).replace(/(ies|es|s|y|e)$/, ''))
      .filter((entity) => entity.length > 1),
  );
  /** `customer_id` refers to the `id` of `customers.csv`. */
  const refersTo = (side: Side, name: string, target: string): boolean =>
    name !== target && name.endsWith(target) && entities[opposite(side)].some((entity) => name.startsWith(entity));

  return (columns) => {
    const name = both((side) => names[side][columns[side]] ?? '');
    if (!name.left || !name.right) return 0;
    if (SIDES.some((side) => refersTo(side, name[side], name[opposite(side)]))) return 1;
    if (name.left === name.right) return OWN_KEY.test(name.left) ? 0.6 : 0.9;
    const extendsOther = SIDES.find((side) => name[side].endsWith(name[opposite(side)]));
    if (!extendsOther) return 0;
    return OWN_KEY.test(name[opposite(extendsOther)]) ? 0.7 : 0.5;
  };
}
