// Cells go from SQLite's memory straight into a batch. The library's own wrappers would make a string of each.
import { isUtf8 } from 'node:buffer';
import type { PreparedStatement, Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import { LIMITS } from '../../../join/limits';
import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { addDouble, addInteger } from '../../formats/parquet/cells/numbers';
import { TextBuffer } from '../../formats/parquet/cells/textBuffer';
import { recordTooLarge, type Batcher } from '../databaseTable';

type OfColumn = (statement: number, column: number) => number;

/** The C functions themselves. */
interface Exports {
  sqlite3_step: (statement: number) => number;
  sqlite3_column_type: OfColumn;
  sqlite3_column_double: OfColumn;
  sqlite3_column_blob: OfColumn;
  sqlite3_column_bytes: OfColumn;
}

/** Says whether it stopped because the batch was full. */
export function fillBatch(
  sqlite: Sqlite3Static,
  prepared: PreparedStatement,
  columns: string[],
  into: Batcher,
): boolean {
  const { SQLITE_ROW, SQLITE_DONE, SQLITE_NULL, SQLITE_FLOAT, SQLITE_INTEGER, SQLITE_BLOB } = sqlite.capi;
  const {
    sqlite3_step: step,
    sqlite3_column_type: typeOf,
    sqlite3_column_double: numberOf,
    sqlite3_column_blob: bytesOf,
    sqlite3_column_bytes: lengthOf,
  } = sqlite.wasm.exports as Exports;
  const { writer } = into;
  const statement = prepared.pointer!;
  let memory = Buffer.alloc(0);
  let view: DataView = new DataView(memory.buffer);
  const digits = new TextBuffer();
  let outcome: number;
  while ((outcome = step(statement)) === SQLITE_ROW) {
    writer.beginRecord();
    for (let column = 0; column < columns.length; column++) {
      const type = typeOf(statement, column);
      const number = type === SQLITE_INTEGER || type === SQLITE_FLOAT ? numberOf(statement, column) : NaN;
      if (type === SQLITE_NULL) writer.addNulls();
      else if (type === SQLITE_FLOAT || Number.isSafeInteger(number)) {
        digits.length = 0;
        if (type === SQLITE_FLOAT) addDouble(number, digits);
        else addInteger(number, digits);
        writer.addBytes(digits.view, 0, digits.length);
      } else {
        // The bytes of a larger integer are its digits.
        const start = bytesOf(statement, column) >>> 0;
        const end = start + lengthOf(statement, column);
        if (end - start > LIMITS.recordBytes) throw recordTooLarge(into.name);
        // When the memory grows, views of it become empty.
        if (memory.length === 0)
          view = new DataView((memory = Buffer.from(sqlite.wasm.heap8u().buffer as ArrayBuffer)).buffer);
        if (type === SQLITE_BLOB) writer.addText(memory.toString('hex', start, end).toUpperCase());
        else if (isText(memory, start, end)) writer.addBytes(view, start, end);
        else throw new JoinError(message('sqliteBadText', { file: into.name, column: columns[column]! }));
      }
    }
    if (into.counted(writer.endRecord())) return true;
  }
  if (outcome === SQLITE_DONE) return false;
  const said = sqlite.capi.sqlite3_errmsg(sqlite.capi.sqlite3_db_handle(statement));
  throw Object.assign(new sqlite.SQLite3Error(said), { resultCode: outcome });
}

/** SQLite keeps whatever bytes it was given as text. Most are ASCII, which is quicker to see here. */
function isText(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (bytes[at]! > 0x7f) return isUtf8(bytes.subarray(at, end));
  return true;
}
