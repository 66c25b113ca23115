import { computed, signal } from '@preact/signals';
import { checkHdfsPath } from '../../src/join/address';
import { jobOf, type Join } from '../../src/join/description';
import {
  chosenReducers,
  NOT_STARTED,
  reducersForSize,
  type HadoopOutcome,
  type HadoopProgress,
} from '../../src/join/hadoop';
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

  /** The size of each type's result, for as long as the inputs and the key are those that Hadoop counted. */
  readonly rows = computed(() => {
    const trip = this.trip.value;
    const groupsOf = (join: Join): string => JSON.stringify({ ...jobOf(join), reducers: 0 });
    return trip.kind === 'done' && groupsOf(trip.join) === groupsOf(this.session.join.value)
      ? trip.progress.rows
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
    const { join, preview } = this.session;
    return { ...join.value, reducers: this.reducers.value || reducersForSize(preview.value!.tables) };
  }
}
