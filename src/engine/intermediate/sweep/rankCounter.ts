/** A Fenwick tree: how many of some ranks lie below a limit, as they come and go. */
export class RankCounter {
  private readonly sums: Uint32Array;

  constructor(ranks: number) {
    this.sums = new Uint32Array(ranks + 1);
  }

  add(rank: number, times: 1 | -1): void {
    const { sums } = this;
    for (let at = rank + 1; at < sums.length; at += at & -at) sums[at]! += times;
  }

  below(limit: number): number {
    let count = 0;
    for (let at = limit; at > 0; at &= at - 1) count += this.sums[at]!;
    return count;
  }
}
