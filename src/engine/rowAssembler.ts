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

/** Puts the cells of a row's one or two records in the result's columns. The records are loaded by the caller. */
export class RowAssembler {
  private readonly pair: Stretch[];
  private readonly leftOnce: Stretch[];
  private readonly leftOnly: Stretch[];
  private readonly rightOnly: Stretch[];

  constructor(columns: ResultColumn[], { left, right }: Both<RecordView>) {
    // The indicator's values are data, so they are the same in every language.
    this.pair = layOut(columns, { left, right }, 'both');
    this.leftOnce = layOut(columns, { left }, 'both');
    this.leftOnly = layOut(columns, { left }, 'left only');
    this.rightOnly = layOut(columns, { right }, 'right only');
  }

  layout(hasLeft: boolean, hasRight: boolean, matched: boolean): Stretch[] {
    if (hasRight) return hasLeft ? this.pair : this.rightOnly;
    return matched ? this.leftOnce : this.leftOnly;
  }
}

function layOut(columns: ResultColumn[], present: Partial<Both<RecordView>>, match: string): Stretch[] {
  const filler = RecordView.of(columns.map(({ indicator }): Cell => (indicator ? match : null)));
  const stretches: Stretch[] = [];
  for (const [column, { side, index, twin, indicator }] of columns.entries()) {
    const own = indicator ? undefined : present[side];
    const other = twin === undefined ? undefined : present[opposite(side)];
    const [record, from] = own ? [own, index] : other ? [other, twin!] : [filler, column];
    const last = stretches.at(-1);
    if (last?.record === record && last.to === from) last.to++;
    else stretches.push({ record, from, to: from + 1 });
  }
  return stretches;
}
