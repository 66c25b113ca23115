import { MIB } from '../../join/limits';
import { delimitedText } from '../../tables/formats/delimited/writeText';
import type { Reject } from '../../tables/table';
import type { Extent } from '../runtime/portions';
import type { Store } from '../runtime/store';

/** The rows that were set aside, as CSV: each one's file, its line, and its text as it stood. */
export class Rejects {
  private readonly stored: Extent[] = [];
  private rows: string[][] = [];
  private length = 0;

  constructor(private readonly store: Store) {}

  readonly add = ({ file, line, text }: Reject): void => {
    this.rows.push([file, String(line), text]);
    if ((this.length += file.length + text.length) < MIB) return;
    this.stored.push(this.store.put(delimitedText(this.rows, ',')));
    [this.rows, this.length] = [[], 0];
  };

  /** Those of all the steps of a chain, as one table. */
  static *csv(all: Rejects[]): Generator<Uint8Array> {
    yield delimitedText([['file', 'line', 'row']], ',');
    for (const { store, stored, rows } of all) {
      for (const extent of stored) yield store.get(extent);
      yield delimitedText(rows, ',');
    }
  }
}
