import type { Side } from '../../src/join/sides';
import type { GroupDetail, GroupRow } from '../../src/join/run/run';
import type { Cast, StagedGroup } from './cast';
import { PROLOGUE, type Beat, type Step, type Story } from './story';

/** What has happened by the time one step comes to rest. Scenes are drawn from this. */
export class Moment {
  readonly cast: Cast;
  readonly step: Step;
  private readonly past: Step[];

  constructor({ cast, steps }: Story, index: number) {
    this.cast = cast;
    this.step = steps[index]!;
    this.past = steps.slice(0, index + 1);
  }

  /** A story may pass over some of the prologue, which has happened all the same. */
  reached(beat: Beat, group?: StagedGroup): boolean {
    const prologue: readonly Beat[] = PROLOGUE;
    const beats = prologue.includes(beat) ? prologue.slice(prologue.indexOf(beat)) : [beat];
    return this.past.some((step) => beats.includes(step.beat) && (step.group ?? step.subject) === group);
  }

  emitted(group: GroupDetail): GroupRow[] {
    return this.past.flatMap((step) => (step.group === group && step.row) || []);
  }

  /** How many of the rows that can be reached are out. A large group's earlier rows have no step, but count. */
  rowsOut(group: GroupDetail): number {
    const { length } = this.emitted(group);
    return length > 0 ? (this.cast.excerpt?.told.start ?? 0) + length : 0;
  }

  /** Where records are compared, only some of a side may be. `n` asks about one. An excerpt has only those in rows. */
  dropped(group: GroupDetail, side: Side, n?: number): boolean {
    if (group.partnered && this.cast.excerpt) return false;
    if (group.output.some((row) => row[side] === n)) return false;
    return this.past.some((step) => step.group === group && step.dropped?.includes(side));
  }

  /** Whether a record is in the row that this step emits. */
  uses(group: GroupDetail, side: Side, n: number): boolean {
    return this.step.group === group && this.step.row?.[side] === n;
  }
}
