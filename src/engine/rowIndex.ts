import type { Range } from '../join/run';
import type { RowOrder, RowSource } from './rowOrder';
import { firstWhere } from './search';

/** Reaches any row of a result without making the rows before it. */
export class RowIndex {
  private readonly rowsBefore: Float64Array;

  constructor(private readonly order: RowOrder) {
    this.rowsBefore = new Float64Array(order.stretches + 1);
    for (let stretch = 0; stretch < order.stretches; stretch++) {
      this.rowsBefore[stretch + 1] = this.rowsBefore[stretch]! + order.length(stretch);
    }
  }

  get total(): number {
    return this.before(this.order.stretches);
  }

  before(stretch: number): number {
    return this.rowsBefore[stretch]!;
  }

  page({ offset, limit }: Range): RowSource[] {
    return Array.from({ length: Math.max(0, Math.min(limit, this.total - offset)) }, (_, n) => {
      const row = offset + n;
      const stretch = firstWhere(0, this.order.stretches, (candidate) => this.before(candidate + 1) > row);
      return this.order.row(stretch, row - this.before(stretch));
    });
  }
}
