// What a story and a picture both need to know of a join that compares.
import { bandIn, inSweepOrder, type Comparison } from '../../src/join/keys/comparisons';
import type { RunSummary, SourceRecord } from '../../src/join/run/run';
import type { Side } from '../../src/join/sides';

export interface Compared {
  /** In the order of a record's `ranks`. */
  all: Comparison[];
  /** The side whose records each span a band, from their first value to their second. */
  banded?: Side;
}

export function comparedIn({ comparisons = [] }: RunSummary): Compared {
  const [lower, upper] = bandIn(comparisons) ?? [];
  return { all: inSweepOrder(comparisons), banded: lower && (lower.left === upper!.left ? 'right' : 'left') };
}

export const valueOf = ({ side, cells }: SourceRecord, comparison: Comparison): string =>
  cells[comparison[side]]?.trim() ?? '';
