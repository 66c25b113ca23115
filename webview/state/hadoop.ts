import { computed, signal } from '@preact/signals';
import { checkHdfsPath } from '../../src/join/inputs/address';
import { stepsOf } from '../../src/join/chain';
import { jobOf, type Job, type Join } from '../../src/join/description';
import { chosenReducers, NOT_STARTED, type HadoopOutcome, type HadoopProgress } from '../../src/join/hadoop';
import { problemOf, wasCancelled, type Problem } from '../../src/join/problem';
import type { EditorSession } from './session';

export type Trip =
  | { kind: 'idle' }
  | { kind: 'running' | 'stopping' | 'cancelled'; progress: HadoopProgress }
  | { kind: 'failed'; progress: HadoopProgress; problem: Problem }
  | { kind: 'done'; progress: HadoopOutcome; join: Join; folder?: string };

/** The join's settings for Hadoop, and its last trip there. */
export class HadoopState {
  readonly trip = signal<Trip>({ kind: 'idle' });
  readonly staysInHdfs = signal(false);
  readonly folder = signal('hdfs:///');
  /** As chosen here, where 0 is by the inputs' size. Until then the join's own number speaks. */
  readonly choice = signal<number>();
  readonly reducers = computed(() => this.choice.value ?? chosenReducers(this.session.join.value) ?? 0);
  readonly isBusy = computed(() => ['running', 'stopping'].includes(this.trip.value.kind));

  /** Each type's rows in the step on show, for as long as its inputs and key are those that Hadoop counted. */
  readonly rows = computed(() => {
    const trip = this.trip.value;
    if (trip.kind !== 'done') return undefined;
    const index = this.session.draft.step.value;
    const counted = stepsOf(trip.join)[index];
    const groupsOf = (job: Job): string => JSON.stringify({ ...jobOf(job), reducers: 0 });
    return counted && groupsOf(counted) === groupsOf(this.session.join.value)
      ? trip.progress.steps[index]!.rows
      : undefined;
  });

  constructor(private readonly session: EditorSession) {}

  async run(): Promise<void> {
    const join = this.join();
    const folder = this.staysInHdfs.value ? this.folder.value.trim() : undefined;
    this.trip.value = { kind: 'running', progress: NOT_STARTED };
    try {
      if (folder !== undefined) checkHdfsPath(folder);
      const progress = await this.session.editor.runOnHadoop({ join, hdfsFolder: folder });
      this.trip.value = { kind: 'done', progress, join, folder };
    } catch (error) {
      const { progress } = this.trip.value;
      this.trip.value = wasCancelled(error)
        ? { kind: 'cancelled', progress }
        : { kind: 'failed', progress, problem: problemOf(error) };
    }
  }

  showProgress(progress: HadoopProgress): void {
    if (this.trip.value.kind === 'running') this.trip.value = { kind: 'running', progress };
  }

  cancel(): void {
    if (this.trip.value.kind === 'running') this.trip.value = { ...this.trip.value, kind: 'stopping' };
    void this.session.editor.cancelHadoop();
  }

  export(): Promise<void> {
    return this.session.editor.exportJob(this.join());
  }

  private join(): Join {
    return { ...this.session.draft.whole.value, reducers: this.reducers.value };
  }
}
