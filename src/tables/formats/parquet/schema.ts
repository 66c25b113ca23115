// A file's schema as plain data. Only its leaves are stored, each value with a definition level (how much of its path
// is present) and a repetition level (which list on its path it continues).
import type { ParquetType, SchemaTree } from 'hyparquet';
import type { ColumnType } from '../../../join/columns/columnTypes';
import { LIMITS } from '../../../join/limits';
import { columnTypeOf, valueTypeOf, type ValueType } from './valueTypes';

interface Levels {
  definition: number;
  repetition: number;
}

export interface Leaf extends Levels {
  /** Its place among the file's leaves. */
  index: number;
  /** The members that lead to it from its column, whatever a writer calls the groups around lists. */
  members: string[];
  physical: ParquetType;
  /** In bytes, or 0 where each value states its own. */
  width: number;
  type: ValueType;
}

/** It is NULL below its definition level. A list or a map is empty at that very level. */
export type Field = Levels & { name: string; leaves: Leaf[] } & Shape;

type Shape =
  | { shape: 'value' }
  | { shape: 'list'; item: Field }
  | { shape: 'map'; key: Field; value?: Field }
  | { shape: 'struct' | 'variant'; fields: Field[] };

const WIDTHS = { BOOLEAN: 1, INT32: 4, INT64: 8, INT96: 12, FLOAT: 4, DOUBLE: 8, BYTE_ARRAY: 0 };

const isRepeated = ({ element }: SchemaTree): boolean => element.repetition_type === 'REPEATED';
const annotationOf = ({ element }: SchemaTree) => element.logical_type?.type ?? element.converted_type;
const inside = ({ definition, repetition }: Levels): Levels => ({
  definition: definition + 1,
  repetition: repetition + 1,
});

/** The format's rules for old lists, whose repeated group is itself the item. */
function wrapsItem(repeated: SchemaTree, listName: string): boolean {
  const { children, element } = repeated;
  return children.length === 1 && !isRepeated(children[0]!) && !['array', `${listName}_tuple`].includes(element.name);
}

export function fieldsOf(root: SchemaTree): Field[] {
  const leaves: Leaf[] = [];

  function field(node: SchemaTree, above: Levels, members: string[]): Field {
    if (node.path.length > LIMITS.jsonDepth) throw new Error('the schema is nested too deeply');
    if (isRepeated(node)) {
      const item = present(node, inside(above), members);
      return { ...above, name: item.name, leaves: item.leaves, shape: 'list', item };
    }
    const isOptional = node.element.repetition_type !== 'REQUIRED';
    return present(node, { ...above, definition: above.definition + Number(isOptional) }, members);
  }

  function present(node: SchemaTree, levels: Levels, members: string[]): Field {
    const first = leaves.length;
    const shape = node.children.length > 0 ? groupShape(node, levels, members) : leafShape(node, levels, members);
    return { ...levels, ...shape, name: node.element.name, leaves: leaves.slice(first) };
  }

  function leafShape({ element }: SchemaTree, levels: Levels, members: string[]): Shape {
    const { type: physical, type_length = 0 } = element;
    if (!physical || (physical === 'FIXED_LEN_BYTE_ARRAY' && type_length < 1)) throw new Error('a column has no type');
    const width = physical === 'FIXED_LEN_BYTE_ARRAY' ? type_length : WIDTHS[physical];
    leaves.push({ ...levels, index: leaves.length, members, physical, width, type: valueTypeOf(element) });
    return { shape: 'value' };
  }

  function groupShape(node: SchemaTree, levels: Levels, members: string[]): Shape {
    const annotation = annotationOf(node);
    const repeated = node.children.length === 1 ? node.children.find(isRepeated) : undefined;
    const [first, second, third] = repeated?.children ?? [];
    if (repeated && annotation === 'LIST') {
      const isWrapped = wrapsItem(repeated, node.element.name);
      const item = isWrapped ? field(first!, inside(levels), members) : present(repeated, inside(levels), members);
      return { shape: 'list', item };
    }
    if (first && !third && annotation?.startsWith('MAP')) {
      const key = field(first, inside(levels), [...members, 'key']);
      return { shape: 'map', key, value: second && field(second, inside(levels), [...members, 'value']) };
    }
    const fields = node.children.map((child) => field(child, levels, [...members, child.element.name]));
    if (annotation !== 'VARIANT') return { shape: 'struct', fields };
    // A variant has a type of its own for text.
    for (const leaf of fields.flatMap((part) => part.leaves)) {
      if (leaf.type.kind === 'unmarked') leaf.type = { kind: 'binary' };
    }
    return { shape: 'variant', fields };
  }

  return root.children.map((node) => field(node, { definition: 0, repetition: 0 }, []));
}

export function typeOfField({ shape, leaves }: Field): ColumnType {
  if (shape === 'value') return columnTypeOf(leaves[0]!.type);
  // A variant that is a string or a date is not quoted, so that it can be a key.
  return { kind: shape === 'variant' ? 'text' : 'json' };
}
