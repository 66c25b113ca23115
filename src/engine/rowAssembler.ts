import type { ResultColumn } from '../join/columns';
import { opposite, type Both } from '../join/description';
import type { Cell } from '../join/keys';
import { RecordView } from '../tables/records';

/** Neighbouring cells of one record that are neighbours in a row too. */
export interface Stretch {
  record: RecordView;
  from: number;
  to: number;
}

/** The kinds of row that differ in layout. A left record's is 1 more if it is matched, and 1 more if it is paired. */
export const LAYOUT = { leftOnly: 0, leftOnce: 1, pair: 2, rightOnly: 3 };

/** Puts the cells of a row's one or two records in the result's columns. The records are loaded by the caller. */
export class RowAssembler {
  readonly layouts: Stretch[][];

  constructor(columns: ResultColumn[], { left, right }: Both<RecordView>) {
    // The indicator's values are data, so they are the same in every language.
    this.layouts = [
      layOut(columns, { left }, 'left only'),
      layOut(columns, { left }, 'both'),
      layOut(columns, { left, right }, 'both'),
      layOut(columns, { right }, 'right only'),
    ];
  }

  layout(hasLeft: boolean, hasRight: boolean, matched: boolean): Stretch[] {
    if (hasRight) return this.layouts[hasLeft ? LAYOUT.pair : LAYOUT.rightOnly]!;
    return this.layouts[matched ? LAYOUT.leftOnce : LAYOUT.leftOnly]!;
  }
}

function layOut(columns: ResultColumn[], present: Partial<Both<RecordView>>, match: string): Stretch[] {
  const filler = RecordView.of(columns.map(({ indicator }): Cell => (indicator ? match : null)));
  const stretches: Stretch[] = [];
  for (let column = 0; column < columns.length; column++) {
    const { side, index, twin, indicator } = columns[column]!;
    const own = indicator ? undefined : present[side];
    const other = twin === undefined ? undefined : present[opposite(side)];
    const record = own ?? other ?? filler;
    const from = own ? index : other ? twin! : column;
    const last = stretches.at(-1);
    if (last?.record === record && last.to === from) last.to++;
    else stretches.push({ record, from, to: from + 1 });
  }
  return stretches;
}
