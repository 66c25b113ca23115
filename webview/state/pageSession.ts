import { batch, computed, signal, type Signal } from '@preact/signals';
import type { Join } from '../../src/join/description';
import type { Run, RunSummary } from '../../src/join/run/run';
import { stepsIn, type Snapshot } from '../../src/join/run/snapshot';
import { snapshotRun } from '../../src/join/run/snapshotRun';
import { stepCounts } from '../../src/join/run/stepCounts';
import { forwardRun } from '../../src/protocol';
import type { Status } from './runner';
import type { Session } from './session';
import type { Chain, StepStatus } from './steps';

/** An exported page's join. Each step of a chain has a snapshot of its own. */
export class PageSession implements Session, Chain {
  readonly index: Signal<number>;
  readonly join: Signal<Join>;
  readonly summary: Signal<RunSummary | undefined>;
  readonly status = signal<Status>({ kind: 'ready' });
  readonly run: Run = forwardRun(() => snapshotRun(this.snapshots[this.index.peek()]!));
  private readonly snapshots: Snapshot[];

  /** Another type can be tried on the step on show, but the page has no counts for what would then follow it. */
  readonly all = computed((): StepStatus[] => {
    const [index, tried] = [this.index.value, this.join.value];
    const isAsExported = tried.type === this.snapshots[index]!.join.type;
    const steps = this.snapshots.map(({ join, summary }, n) => {
      const step = n === index ? tried : join;
      return { step, counts: n <= index || isAsExported ? stepCounts(summary, step.type) : undefined };
    });
    return steps.length > 1 ? steps : [];
  });

  constructor(snapshot: Snapshot) {
    this.snapshots = stepsIn(snapshot);
    // A lesson is told from its start, and any other chain shows its result.
    const first = snapshot.join.notes ? 0 : this.snapshots.length - 1;
    this.index = signal(first);
    this.join = signal(this.snapshots[first]!.join);
    this.summary = signal(this.snapshots[first]!.summary);
  }

  async show(index: number): Promise<void> {
    if (index === this.index.value) return;
    const { join, summary } = this.snapshots[index]!;
    batch(() => {
      this.index.value = index;
      this.join.value = join;
      this.summary.value = summary;
    });
  }
}
