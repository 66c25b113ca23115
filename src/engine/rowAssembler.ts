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
  /** For a pair, a matched left record alone, an unmatched left one, and a right one. */
  readonly layouts: Stretch[][];

  constructor(columns: ResultColumn[], { left, right }: Both<RecordView>) {
    // The indicator's values are data, so they are the same in every language.
    this.layouts = [
      layOut(columns, { left, right }, 'both'),
      layOut(columns, { left }, 'both'),
      layOut(columns, { left }, 'left only'),
      layOut(columns, { right }, 'right only'),
    ];
  }

  layout(hasLeft: boolean, hasRight: boolean, matched: boolean): Stretch[] {
    return this.layouts[layoutIndex(hasLeft, hasRight, matched)]!;
  }
}

export function layoutIndex(hasLeft: boolean, hasRight: boolean, matched: boolean): number {
  if (hasRight) return hasLeft ? 0 : 3;
  return matched ? 1 : 2;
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
