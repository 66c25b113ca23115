import { both, opposite, SIDES, type Both, type Side } from '../../join/sides';
import type { TableInfo } from '../../join/inputs/preview';

const squash = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const stem = (name: string): string => name.replace(/(ies|es|s|y|e)$/, '');

/** Names that any table may give its own key, so that sharing one says little. */
const OWN_KEY = /^(id|no|nr|key|code)$/;

/** Names that say only where a row or a column stands. */
const PLACE = /^(index|row(no|num|number)?|unnamed\d+|col\d+|序号|序號)$/;
const QUANTITY =
  /^(qty|quantity|count|amount|total|price|stock|units|age|rating|score|rank|数量|數量|年龄|年齡|价格|價格)$/;

/** What the names of two columns say of them. */
export interface NameEvidence {
  /** How strongly they say that the columns hold the same thing, from 0 to 1. */
  affinity: number;
  /** They are the same, or one names the other's table. */
  areOfOneThing?: boolean;
  /** One of them says how much, not which. */
  isQuantity?: boolean;
}

export function nameEvidence(tables: Both<TableInfo>): (columns: Both<number>) => NameEvidence {
  const names = both((side) =>
    tables[side].hasHeader ? tables[side].columns.map((name) => squash(name).replace(PLACE, '')) : [],
  );
  // A file's or a sheet's name, without a plural ending.
  const entities = both((side) =>
    [tables[side].name.replace(/^.*[\\/]|\..*$/g, ''), tables[side].form.sheet ?? '']
      .map((name) => stem(squash(name)))
      .filter((entity) => entity.length > 1),
  );
  /** `customer_id` and `customer` refer to the `id` of `customers.csv`. */
  const refersTo = (side: Side, name: string, target: string): boolean =>
    name !== target &&
    entities[opposite(side)].some((entity) =>
      name.endsWith(target) ? name.startsWith(entity) : stem(name) === entity && OWN_KEY.test(target),
    );

  return (columns) => {
    const name = both((side) => names[side][columns[side]] ?? '');
    const unrelated = { affinity: 0, isQuantity: SIDES.some((side) => QUANTITY.test(name[side])) };
    if (!name.left || !name.right) return unrelated;
    if (SIDES.some((side) => refersTo(side, name[side], name[opposite(side)])))
      return { affinity: 1, areOfOneThing: true };
    if (name.left === name.right) return { affinity: OWN_KEY.test(name.left) ? 0.6 : 0.9, areOfOneThing: true };
    const extendsOther = SIDES.find((side) => name[side].endsWith(name[opposite(side)]));
    if (!extendsOther) return unrelated;
    return { affinity: OWN_KEY.test(name[opposite(extendsOther)]) ? 0.7 : 0.5 };
  };
}
