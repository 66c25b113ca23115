/** Which cells of a diff's segment have changed: a bit for each group and each shared column. */
export class ChangeMarks {
  /** The bytes of one group. */
  private readonly width: number;

  constructor(
    readonly bytes: Uint8Array,
    groups: number,
  ) {
    this.width = bytes.length / groups;
  }

  static blank(groups: number, columns: number): ChangeMarks {
    return new ChangeMarks(new Uint8Array(groups * Math.ceil(columns / 8)), groups);
  }

  mark(group: number, column: number): void {
    this.bytes[group * this.width + (column >> 3)]! |= 1 << (column & 7);
  }

  /** In one column, or else in any. */
  hasChanged(group: number, column?: number): boolean {
    const { bytes, width } = this;
    if (column !== undefined) return (bytes[group * width + (column >> 3)]! & (1 << (column & 7))) !== 0;
    for (let at = group * width; at < (group + 1) * width; at++) if (bytes[at] !== 0) return true;
    return false;
  }

  /** A 1 for each group that both versions have, and that has not changed. */
  unchanged(sizes: Uint32Array, column?: number): Uint8Array {
    const flags = new Uint8Array(sizes.length / 2);
    for (let group = 0; group < flags.length; group++)
      if (sizes[2 * group]! > 0 && sizes[2 * group + 1]! > 0 && !this.hasChanged(group, column)) flags[group] = 1;
    return flags;
  }

  columnsOf(group: number): number[] {
    if (!this.hasChanged(group)) return [];
    return Array.from({ length: 8 * this.width }, (_, n) => n).filter((column) => this.hasChanged(group, column));
  }
}
