import { commonType, type ColumnType } from '../../../join/columns/columnTypes';
import { LIMITS } from '../../../join/limits';
import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import type { ParquetFile } from './footer';
import { typeOfField, type Field, type Leaf } from './schema';
import { isAllText } from './unmarked';

interface Column {
  name: string;
  /** As far as the parts so far agree, with their unmarked bytes taken for text. */
  type?: ColumnType;
  /** The leaves that are binary in some part, and so are hex in all. */
  inHex: Set<string>;
  /** Every part stores it as plain bytes, marked as text or not. */
  isBytes: boolean;
  hasUnmarked: boolean;
}

const pathOf = ({ members }: Leaf): string => JSON.stringify(members);
const holdsBytes = ({ type }: Leaf): boolean => ['text', 'unmarked', 'binary'].includes(type.kind);
const OWN_PATH = JSON.stringify([]);

/** The columns of a table's files, which are matched up by name. A repeated name is a column of its own. */
export class Columns {
  private readonly columns: Column[] = [];
  private readonly byName = new Map<string, number[]>();

  constructor(private readonly table: string) {}

  get names(): string[] {
    return this.columns.map(({ name }) => name);
  }

  get types(): ColumnType[] {
    return this.columns.map(({ type, isBytes, inHex }) => (isBytes && inHex.size > 0 ? { kind: 'binary' } : type!));
  }

  async add(file: ParquetFile): Promise<void> {
    for (const [field, index] of this.match(file.fields)) {
      const column = this.columns[index]!;
      const type = typeOfField(field);
      column.type = commonType(column.type ?? type, type);
      column.isBytes &&= type.kind === 'untyped' || (field.shape === 'value' && field.leaves.every(holdsBytes));
      for (const leaf of field.leaves) {
        const { kind } = leaf.type;
        column.hasUnmarked ||= kind === 'unmarked';
        if (!holdsBytes(leaf) || kind === 'text' || column.inHex.has(pathOf(leaf))) continue;
        if (kind === 'binary' || !(await isAllText(file, leaf))) column.inHex.add(pathOf(leaf));
      }
    }
  }

  /** Its bytes were taken for text only because they all happen to be UTF-8. */
  mayBeBinary(index: number): boolean {
    const { isBytes, hasUnmarked, inHex } = this.columns[index]!;
    return isBytes && hasUnmarked && inHex.size === 0;
  }

  takeAsBinary(index: number): void {
    this.columns[index]!.inHex.add(OWN_PATH);
  }

  /** A file's fields in the places of their columns. Left out, all columns are wanted. */
  fieldsOf({ fields }: ParquetFile, wanted?: number[]): (Field | undefined)[] {
    const placed = this.columns.map((): Field | undefined => undefined);
    const isWanted = wanted && new Set(wanted);
    for (const [field, index] of this.match(fields)) {
      if (!isWanted || isWanted.has(index)) placed[index] = withHex(field, this.columns[index]!.inHex);
    }
    return placed;
  }

  private match(fields: Field[]): [Field, number][] {
    const seen = new Map<string, number>();
    return fields.map((field) => {
      const { name } = field;
      const occurrence = seen.get(name) ?? 0;
      seen.set(name, occurrence + 1);
      const indexes = this.byName.get(name) ?? [];
      this.byName.set(name, indexes);
      return [field, (indexes[occurrence] ??= this.newColumn(name))];
    });
  }

  private newColumn(name: string): number {
    const limit = LIMITS.columns;
    if (this.columns.length === limit) throw new JoinError(message('tooManyFields', { file: this.table, limit }));
    return this.columns.push({ name, inHex: new Set(), isBytes: true, hasUnmarked: false }) - 1;
  }
}

function withHex(field: Field, inHex: Set<string>): Field {
  // A variant says of each value whether it is text.
  if (inHex.size === 0 || field.shape === 'variant') return field;
  const copy = structuredClone(field);
  for (const leaf of copy.leaves) if (holdsBytes(leaf) && inHex.has(pathOf(leaf))) leaf.type = { kind: 'binary' };
  return copy;
}
