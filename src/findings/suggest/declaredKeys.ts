import { opposite, SIDES, type Both, type Side } from '../../join/sides';
import type { Table } from '../../tables/table';

/** The columns of each foreign key by which one of two tables refers to the other. */
export function declaredKeys(tables: Both<Table>): Both<number[]>[] {
  const ofSide = (side: Side): Both<number[]>[] =>
    (tables[side].foreignKeys?.keys ?? [])
      .filter(({ target }) => target === tables[opposite(side)].foreignKeys?.id)
      .map(({ parts }) => {
        const [own, other] = [parts.map(({ from }) => from), parts.map(({ to }) => to)];
        return side === 'left' ? { left: own, right: other } : { left: other, right: own };
      });
  // A table that refers to itself usually has the referring column on the left.
  return tables.left.foreignKeys?.id === tables.right.foreignKeys?.id ? ofSide('left') : SIDES.flatMap(ofSide);
}
