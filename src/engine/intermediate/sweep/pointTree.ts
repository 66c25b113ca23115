/** So few points are tested one by one. */
const LEAF = 4;

/**
 * A k-d tree that finds the points which lie below a limit in every dimension. It has no nodes: a stretch of points is
 * split at its middle, and its bounds are kept under that index. Stretches that do not overlap are trees of their own.
 */
export class PointTree {
  private readonly lows: Uint32Array;
  private readonly highs: Uint32Array;

  /** A point is `dimensions` numbers and then a label. The tree moves them about. */
  constructor(
    readonly points: Uint32Array,
    private readonly dimensions: number,
  ) {
    this.lows = new Uint32Array(points.length);
    this.highs = new Uint32Array(points.length);
  }

  plant(from: number, to: number, depth = 0): void {
    if (to - from <= LEAF) return;
    const { points, dimensions, lows, highs } = this;
    const width = dimensions + 1;
    const middle = (from + to) >>> 1;
    for (let dimension = 0; dimension < dimensions; dimension++) {
      let low = points[from * width + dimension]!;
      let high = low;
      for (let at = from * width + dimension; at < to * width; at += width) {
        low = Math.min(low, points[at]!);
        high = Math.max(high, points[at]!);
      }
      lows[middle * width + dimension] = low;
      highs[middle * width + dimension] = high;
    }
    this.select(from, to - 1, middle, depth % dimensions);
    this.plant(from, middle, depth + 1);
    this.plant(middle, to, depth + 1);
  }

  /** Reports them as stretches, so that counting them need not visit each. */
  search(from: number, to: number, limits: Uint32Array, found: (from: number, to: number) => void): void {
    if (to - from <= LEAF) {
      for (let n = from; n < to; n++) if (this.isBelow(this.points, n, limits)) found(n, n + 1);
      return;
    }
    const middle = (from + to) >>> 1;
    if (!this.isBelow(this.lows, middle, limits)) return;
    if (this.isBelow(this.highs, middle, limits)) return found(from, to);
    this.search(from, middle, limits, found);
    this.search(middle, to, limits, found);
  }

  private isBelow(points: Uint32Array, n: number, limits: Uint32Array): boolean {
    const { dimensions } = this;
    for (let dimension = 0, at = n * (dimensions + 1); dimension < dimensions; dimension++)
      if (points[at + dimension]! >= limits[dimension]!) return false;
    return true;
  }

  /** Quickselect. Its pivots are random, so that no input is slow, and they change nothing that is found. */
  private select(first: number, last: number, nth: number, dimension: number): void {
    const { points } = this;
    const width = this.dimensions + 1;
    while (first < last) {
      const pivot = points[(first + Math.floor(Math.random() * (last - first + 1))) * width + dimension]!;
      let up = first;
      let down = last;
      while (up <= down) {
        while (points[up * width + dimension]! < pivot) up++;
        while (points[down * width + dimension]! > pivot) down--;
        if (up <= down) this.swap(width * up++, width * down--);
      }
      if (nth <= down) last = down;
      else if (nth >= up) first = up;
      else return;
    }
  }

  private swap(a: number, b: number): void {
    const { points, dimensions } = this;
    for (let n = 0; n <= dimensions; n++) {
      const held = points[a + n]!;
      points[a + n] = points[b + n]!;
      points[b + n] = held;
    }
  }
}
