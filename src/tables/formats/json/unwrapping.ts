// One object with an array of objects in it is a wrapper around a table, or else a record, such as an order with its items.
import { findColumn } from '../../../join/columns/columns';
import { WHOLE_OBJECT, withoutPacking } from '../../../join/inputs/formats';
import type { Form } from '../../../join/inputs/preview';
import { chosenTable } from '../../storage/chosenTable';
import { globOf } from '../../storage/globs';
import type { TextSource } from '../../storage/text';
import type { Source } from '../../table';
import { findWrapper, type Extent, type Wrapper } from './wrapper';

/** Decides for a table's files, one after another. The first that is a wrapper chooses the array for the rest. */
export class Unwrapping {
  form: Pick<Form, 'table' | 'tables'> = {};
  /** The object has the key too, so it is the record if the array turns out to lack it. */
  mayBeRecord = false;

  constructor(private readonly source: Source) {}

  /** Nothing if the file's records stand at its top. */
  async arrayOf(text: TextSource): Promise<Extent | undefined> {
    const { side, input } = this.source;
    const { name, chosen } = text.bytes;
    // A table that was asked for may have been a file in a zip.
    const asked = this.form.table ?? (chosen && input.table !== WHOLE_OBJECT ? undefined : input.table);
    const isLines = /\.(jsonl|ndjson)$/i.test(withoutPacking(name));
    if (this.form.table === WHOLE_OBJECT || (isLines && asked === undefined)) return undefined;
    const wrapper = await findWrapper(text);
    if (!wrapper) return undefined;
    const all = new Map([...wrapper.arrays, ...wrapper.empty]);
    const paths = [...(wrapper.arrays.size > 0 ? wrapper.arrays : wrapper.empty).keys()];
    if (paths.length === 0 && this.form.table === undefined) return undefined;

    const isRecord = asked === undefined ? this.isRecord(wrapper, text) : asked === WHOLE_OBJECT;
    const table = isRecord
      ? WHOLE_OBJECT
      : all.has(asked ?? WHOLE_OBJECT)
        ? asked!
        : chosenTable(name, paths, asked, side);
    if (wrapper.arrays.size > 0 || !isRecord)
      this.form = { table, tables: [...new Set([...paths, table, WHOLE_OBJECT])] };
    return all.get(table);
  }

  private isRecord({ fields, arrays }: Wrapper, { bytes }: TextSource): boolean {
    const { input, keyRefs } = this.source;
    const isOwn = (ref: string): boolean =>
      [ref, ref.split('.')[0]!].some((name) => findColumn(fields, name) !== undefined);
    const hasKey = keyRefs.length > 0 && keyRefs.every(isOwn);
    // A folder may well have a file for each record.
    if (arrays.size === 0 || bytes.part)
      return hasKey || (keyRefs.length === 0 && (arrays.size === 0 || !globOf(input.path)));
    this.mayBeRecord = hasKey;
    return false;
  }
}
