import { DayOrderEvidence, type DayOrder } from '../join/dates';
import type { Cell, Key } from '../join/keys';
import { isDateRule, partReader, statedDayOrder, withRule, type Matching } from '../join/matching';
import type { Schema } from '../join/columns';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { RecordView, type RecordBatch } from '../tables/records';

/** How one side's records are keyed. */
export interface KeyReader {
  columns: number[];
  parts: ((cell: Cell) => Key)[];
  /** Whether visible ASCII is its own compared form, as it is unless rules or nulls are given. */
  plainIsCompared: boolean;
}

export function keyReader(columns: number[], matching: Matching, dayOrders: (DayOrder | undefined)[] = []): KeyReader {
  const { match = [], nulls = [] } = matching;
  return {
    columns,
    parts: columns.map((_, part) => partReader(matching, dayOrders[part])),
    plainIsCompared: nulls.length === 0 && match.every((rule) => rule === 'exact'),
  };
}

/** Learns from the whole of each key column whether its dates put the day or the month first. */
export class DayOrders {
  private readonly evidence: DayOrderEvidence[];
  private readonly view: RecordView;
  private readonly read: (cell: Cell) => Key;

  constructor(
    private readonly columns: number[],
    private readonly matching: Matching,
  ) {
    this.evidence = columns.map(() => new DayOrderEvidence());
    this.view = new RecordView(Math.max(...columns) + 1);
    this.read = partReader({ ...matching, match: matching.match?.filter((rule) => rule === 'exact') });
  }

  static areNeeded = ({ match = [] }: Matching): boolean => match.some(isDateRule);

  add(batch: RecordBatch): void {
    for (let index = 0; index < batch.starts.length; index++) {
      this.view.load(batch, index);
      this.columns.forEach((column, part) => this.evidence[part]!.add(this.read(this.view.cell(column))));
    }
  }

  decide({ name: file, columns: names }: Schema): (DayOrder | undefined)[] {
    const { match } = this.matching;
    return this.evidence.map(({ order, unreadable }, part) => {
      if (unreadable === undefined || statedDayOrder(match)) return order;
      throw new JoinError(message('ambiguousDates', { file, column: names[this.columns[part]!]!, date: unreadable }), {
        remedy: { option: 'match', value: withRule(match, 'date:dmy') },
        alternative: { option: 'match', value: withRule(match, 'date:mdy') },
      });
    });
  }
}
