import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { resolveKey } from '../../src/join/columns/columns';
import { jobOf, type Job, type Join } from '../../src/join/description';
import { readsHdfs } from '../../src/join/inputs/address';
import type { Preview, TableInfo } from '../../src/join/inputs/preview';
import { problemOf, wasCancelled, type Problem } from '../../src/join/problem';
import type { Progress, RunSummary } from '../../src/join/run/run';
import type { ChainOutcome } from '../../src/join/run/stepCounts';
import { SIDES, type Side } from '../../src/join/sides';
import type { EditorApi } from '../../src/protocol';
import { hasKey } from './chosenColumns';
import { same, type Draft } from './draft';

/** Inputs up to this size are joined again as they are edited. */
const LIVE_BYTES = 5e6;
/** Inputs past this size are joined only when the user says so. */
const UNASKED_BYTES = 100e6;

export type Status =
  | { kind: 'reading' | 'needsKey' | 'waiting' | 'cancelled' | 'ready' | 'forHadoop' }
  | { kind: 'running'; progress?: Progress }
  | { kind: 'failed'; problem: Problem };

/** Whoever holds the join. */
interface Owner {
  draft: Draft;
  opened: ReadonlySignal<Join | undefined>;
  open(): Promise<void>;
  /** Fits the join to its inputs, once they have been read. */
  fit(inputs: Pick<Preview, 'tables' | 'guess'>): void;
}

/** Decides when to read and when to run, as the join or its files change. */
export class Runner {
  readonly status = signal<Status>({ kind: 'reading' });
  readonly summary = signal<RunSummary>();
  readonly preview = signal<Preview>();
  readonly stale = signal(false);
  readonly bytes = computed(() => {
    const tables = SIDES.flatMap((side) => this.preview.value?.tables[side] ?? []);
    return tables.reduce((sum, { bytes, isSizeUnknown }) => sum + (isSizeUnknown ? Infinity : bytes), 0);
  });
  /** A small join is run again at once, and stays on screen meanwhile. */
  readonly isSmall = computed(() => this.bytes.value <= LIVE_BYTES);
  /** The job of the last preview, until its files change. */
  private previewed?: Job;
  private attempt = 0;
  /** The engine's finished steps were made from the inputs as they are. */
  private areInputsUnchanged = false;
  /** The user has said to run this join, however large it is. */
  private hasLeave = false;

  private readonly join: ReadonlySignal<Join>;

  constructor(
    private readonly editor: EditorApi,
    private readonly owner: Owner,
  ) {
    this.join = owner.draft.join;
  }

  /** How a file was read, unless it is that file which could not be. */
  tableOf(side: Side): TableInfo | undefined {
    const status = this.status.value;
    const blamed = status.kind === 'failed' ? (status.problem.remedy ?? status.problem.place)?.side : undefined;
    return blamed === side && !this.previewIsCurrent()
      ? undefined
      : (this.summary.value ?? this.preview.value)?.tables[side];
  }

  countSteps(chain: Job): Promise<ChainOutcome> {
    return this.editor.countSteps(chain, this.mayKeepSteps(), this.hasLeave ? undefined : UNASKED_BYTES);
  }

  /** Nothing of the step that was on show may stay, since the next has other tables. */
  startOver(isFinished: boolean): Promise<void> {
    this.summary.value = this.preview.value = this.previewed = undefined;
    return this.refresh(false, isFinished);
  }

  inputsEdited(): void {
    this.previewed = undefined;
    this.areInputsUnchanged = false;
    const hasRun = this.summary.value !== undefined || this.status.value.kind === 'running';
    if (hasRun && !this.isSmall.value) this.stale.value = true;
    else void this.refresh();
  }

  /** No watcher says when a table or a file in HDFS changes. */
  readAgain(): Promise<void> {
    this.previewed = undefined;
    this.areInputsUnchanged = false;
    return this.refresh(true);
  }

  /** The inputs as they are read now, provided that the key names their columns. */
  keyedPreview(): Preview | undefined {
    const [join, preview] = [this.join.value, this.preview.value];
    const isKeyed = join.on.length > 0 && preview && this.previewIsCurrent() && hasKey(preview.tables, join);
    return isKeyed ? preview : undefined;
  }

  showProgress(progress: Progress): void {
    if (this.status.value.kind === 'running') this.status.value = { kind: 'running', progress };
  }

  cancel(): void {
    this.attempt++;
    void this.editor.cancelJob();
    this.stop({ kind: 'cancelled' });
  }

  fail(problem: Problem): void {
    this.stop({ kind: 'failed', problem });
  }

  /** Brings the run up to date with the join. `asked` is the user's leave to run a large one. */
  async refresh(asked = false, isFinished = false): Promise<void> {
    if (!this.owner.opened.value) return this.owner.open();
    const attempt = ++this.attempt;
    const isCurrent = (): boolean => attempt === this.attempt;
    batch(() => {
      if (this.status.value.kind === 'running') void this.editor.cancelJob();
      this.status.value = { kind: 'reading' };
      this.stale.value = false;
      if (!isFinished) this.hasLeave = asked;
      if (!this.isSmall.value) this.summary.value = undefined;
    });
    try {
      await this.readInputs(isCurrent);
      if (!isCurrent()) return;
      if (this.join.value.on.length === 0) return this.stop({ kind: 'needsKey' });
      if (readsHdfs(this.join.value)) {
        resolveKey(this.preview.value!.tables, this.join.value.on);
        return this.stop({ kind: 'forHadoop' });
      }
      if (this.bytes.value > UNASKED_BYTES && !asked && !(isFinished && this.areInputsUnchanged))
        return this.stop({ kind: 'waiting' });
      this.status.value = { kind: 'running' };
      const summary = await this.editor.start(jobOf(this.join.value), this.mayKeepSteps());
      if (!isCurrent()) return;
      batch(() => {
        this.summary.value = summary;
        this.status.value = { kind: 'ready' };
      });
    } catch (error) {
      if (isCurrent())
        this.stop(wasCancelled(error) ? { kind: 'cancelled' } : { kind: 'failed', problem: problemOf(error) });
    }
  }

  /** Whatever the engine is asked to run next, it then has no step from before the inputs changed. */
  private mayKeepSteps(): boolean {
    const { areInputsUnchanged } = this;
    this.areInputsUnchanged = true;
    return areInputsUnchanged && this.owner.draft.isChain.value;
  }

  private previewIsCurrent(): boolean {
    return SIDES.every((side) => same(this.join.value[side], this.previewed?.[side]));
  }

  private async readInputs(isCurrent: () => boolean): Promise<void> {
    // Inputs that are previewed with a key are not searched well enough to guess one.
    const cannotGuess = (): boolean => this.join.value.on.length === 0 && this.previewed?.on.length !== 0;
    if (!this.previewIsCurrent() || cannotGuess()) {
      const job = jobOf(this.join.value);
      const preview = await this.editor.preview(job);
      if (!isCurrent()) return;
      this.previewed = job;
      this.preview.value = preview;
    }
    const { tables, guess } = this.preview.value!;
    this.owner.fit({ tables, guess: this.previewed!.on.length === 0 ? guess : undefined });
    if (cannotGuess()) await this.readInputs(isCurrent);
  }

  private stop(status: Status): void {
    batch(() => {
      this.summary.value = undefined;
      this.status.value = status;
    });
  }
}
