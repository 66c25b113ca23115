import { batch, computed, signal, type Signal } from '@preact/signals';
import { inputName, isAddress, readsHdfs } from '../../src/join/inputs/address';
import { resolveKey } from '../../src/join/columns/columns';
import { stepsOf } from '../../src/join/chain';
import { inputsOf, jobOf, type Job, type Join, type LeftInput } from '../../src/join/description';
import { SIDES, type Side } from '../../src/join/sides';
import { isPlainText } from '../../src/join/inputs/formats';
import { notesForAfter } from '../../src/join/saved/notesSubject';
import type { KeyCandidate, Preview, TableInfo } from '../../src/join/inputs/preview';
import { problemOf, wasCancelled, type Place, type Problem } from '../../src/join/problem';
import type { Remedy } from '../../src/join/remedy';
import type { InputRecord, Progress, RunSummary } from '../../src/join/run/run';
import type { ChainOutcome } from '../../src/join/run/stepCounts';
import type { EditorApi, StoredPanel } from '../../src/protocol';
import { hasKey } from './chosenColumns';
import { Draft, same } from './draft';

/** Inputs up to this size are joined again as they are edited. */
const LIVE_BYTES = 5e6;
/** Inputs past this size are joined only when the user says so. */
const UNASKED_BYTES = 100e6;

export type Status =
  | { kind: 'reading' | 'needsKey' | 'waiting' | 'cancelled' | 'ready' | 'forHadoop' }
  | { kind: 'running'; progress?: Progress }
  | { kind: 'failed'; problem: Problem };

/** A join and its run. An exported page has only this much. */
export interface Session {
  join: Signal<Join>;
  status: Signal<Status>;
  /** The last finished run. A small one stays on screen while the next is made. */
  summary: Signal<RunSummary | undefined>;
}

/** A step that lacks its key comes first. Else a lesson is told from its start, and any other chain shows its result. */
function firstToShow(join: Join): number {
  const steps = stepsOf(join);
  const keyless = steps.findIndex(({ on }) => on.length === 0);
  return keyless >= 0 ? keyless : join.notes ? 0 : steps.length - 1;
}

/** Decides when to read and when to run, as the user changes the join or its files. */
export class EditorSession implements Session {
  /** The join as the panel was given it, once that is known. */
  readonly opened = signal<Join>();
  readonly draft = new Draft(() => this.preview.value?.tables);
  readonly join = this.draft.join;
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

  constructor(readonly editor: EditorApi) {}

  /** Asks for the join. Changes that the user made before a reload are kept, unless its file has changed since. */
  async open(stored?: StoredPanel): Promise<void> {
    try {
      const opened = await this.editor.ready();
      const wasOpen = this.opened.value !== undefined;
      const join = stored && same(stored.opened, opened) ? stored.join : opened;
      const step = wasOpen ? undefined : (stored?.step ?? firstToShow(join));
      batch(() => {
        this.opened.value = opened;
        if (this.changesJob(() => this.draft.reset(join, step)) || !wasOpen) void this.refresh();
      });
      if (!same(join, opened)) void this.editor.joinChanged(join);
    } catch (error) {
      this.opened.value = undefined;
      this.fail(problemOf(error));
    }
  }

  edit(change: Partial<Join>): void {
    this.change(() => this.draft.edit(change));
  }

  choose(candidate: KeyCandidate): void {
    this.change(() => this.draft.choose(candidate));
  }

  swap(): void {
    this.change(() => this.draft.swap());
  }

  apply(remedy: Remedy): void {
    this.change(() => this.draft.apply(remedy));
  }

  /** `isFinished`: the step has been run, so there is nothing to ask the user's leave for. */
  async showStep(index: number, isFinished = false): Promise<void> {
    if (index !== this.draft.step.value) await this.changeStep(() => this.draft.goTo(index), isFinished);
  }

  async addTable(): Promise<void> {
    const input = await this.editor.pickAddition();
    if (!input) return;
    await this.showStep(stepsOf(this.draft.whole.value).length - 1);
    await this.changeStep(() => this.draft.add(input));
  }

  countSteps(chain: Job): Promise<ChainOutcome> {
    return this.editor.countSteps(chain, this.mayKeepSteps(), this.hasLeave ? undefined : UNASKED_BYTES);
  }

  removeStep(): Promise<void> {
    return this.changeStep(() => this.draft.removeStep());
  }

  async replace(side: Side): Promise<void> {
    const old = this.join.value[side];
    const picked = await this.editor.pickInput(old.path);
    if (!picked) return;
    // Under the same name it is probably the same file, and is read in the same way.
    const input = inputName(picked.path) === inputName(old.path) ? { ...old, ...picked } : picked;
    this.change(() => this.draft.replace(side, input));
  }

  inputsMoved(paths: Record<string, string>): void {
    this.follow(() => this.draft.move(paths));
  }

  /** How a file was read, unless it is that file which could not be. */
  tableOf(side: Side): TableInfo | undefined {
    const status = this.status.value;
    const blamed = status.kind === 'failed' ? (status.problem.remedy ?? status.problem.place)?.side : undefined;
    return blamed === side && !this.previewIsCurrent()
      ? undefined
      : (this.summary.value ?? this.preview.value)?.tables[side];
  }

  canReveal(place: Pick<Place, 'side' | 'part'> | InputRecord): boolean {
    const { path, step }: LeftInput =
      'input' in place ? inputsOf(this.join.value)[place.input]! : this.join.value[place.side];
    if (step || isAddress(path)) return false;
    if (place.part !== undefined) return isPlainText(place.part);
    const isFolder = 'side' in place && this.preview.value?.tables[place.side].form.parts !== undefined;
    return !isFolder && isPlainText(path);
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
    if (!this.opened.value) return this.open();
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
    return areInputsUnchanged && this.draft.isChain.value;
  }

  /** Nothing of the step that was on show may stay, since the next has other tables. */
  private changeStep(make: () => void, isFinished = false): Promise<void> {
    return batch(() => {
      this.telling(make);
      this.summary.value = this.preview.value = this.previewed = undefined;
      return this.refresh(false, isFinished);
    });
  }

  /** Makes one of the user's changes. */
  private change(make: () => void): void {
    this.follow(() => {
      const before = this.draft.stated;
      make();
      const notesFor = notesForAfter(before, this.draft.stated);
      if (notesFor !== this.join.value.notesFor) this.draft.edit({ notesFor });
    });
  }

  /** Makes a change, and brings the document and the run up to date with it. */
  private follow(make: () => void): void {
    batch(() => {
      if (this.changesJob(() => this.telling(make))) void this.refresh();
    });
  }

  private changesJob(make: () => void): boolean {
    const before = jobOf(this.join.value);
    make();
    return !same(before, jobOf(this.join.value));
  }

  /** A saved join's document follows the panel. */
  private telling(make: () => void): void {
    const before = this.draft.stated;
    make();
    if (this.opened.value && !same(before, this.draft.stated)) void this.editor.joinChanged(this.draft.stated);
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
    this.telling(() => this.draft.fit({ tables, guess: this.previewed!.on.length === 0 ? guess : undefined }));
    if (cannotGuess()) await this.readInputs(isCurrent);
  }

  private stop(status: Status): void {
    batch(() => {
      this.summary.value = undefined;
      this.status.value = status;
    });
  }
}
