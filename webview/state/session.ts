import { batch, signal, type Signal } from '@preact/signals';
import { stepsOf } from '../../src/join/chain';
import { inputsOf, jobOf, type Join, type LeftInput } from '../../src/join/description';
import { inputName, isAddress } from '../../src/join/inputs/address';
import { isPlainText } from '../../src/join/inputs/formats';
import type { KeyCandidate, Preview } from '../../src/join/inputs/preview';
import { problemOf, type Place } from '../../src/join/problem';
import type { Remedy } from '../../src/join/remedy';
import type { InputRecord, RunSummary } from '../../src/join/run/run';
import { notesForAfter } from '../../src/join/saved/notesSubject';
import type { Side } from '../../src/join/sides';
import type { EditorApi, StoredPanel } from '../../src/protocol';
import { Draft, same } from './draft';
import { Runner, type Status } from './runner';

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

/** Makes the user's changes to a join, and keeps its document and its run up to date with them. */
export class EditorSession implements Session {
  /** The join as the panel was given it, once that is known. */
  readonly opened = signal<Join>();
  readonly draft: Draft = new Draft(() => this.runner.preview.value?.tables);
  readonly join = this.draft.join;
  readonly runner: Runner;
  readonly status: Signal<Status>;
  readonly summary: Signal<RunSummary | undefined>;

  constructor(readonly editor: EditorApi) {
    this.runner = new Runner(editor, this);
    this.status = this.runner.status;
    this.summary = this.runner.summary;
  }

  /** Asks for the join. Changes that the user made before a reload are kept, unless its file has changed since. */
  async open(stored?: StoredPanel): Promise<void> {
    try {
      const opened = await this.editor.ready();
      const wasOpen = this.opened.value !== undefined;
      const join = stored && same(stored.opened, opened) ? stored.join : opened;
      const step = wasOpen ? undefined : (stored?.step ?? firstToShow(join));
      batch(() => {
        this.opened.value = opened;
        if (this.changesJob(() => this.draft.reset(join, step)) || !wasOpen) void this.runner.refresh();
      });
      if (!same(join, opened)) void this.editor.joinChanged(join);
    } catch (error) {
      this.opened.value = undefined;
      this.runner.fail(problemOf(error));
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

  fit(inputs: Pick<Preview, 'tables' | 'guess'>): void {
    this.telling(() => this.draft.fit(inputs));
  }

  canReveal(place: Pick<Place, 'side' | 'part'> | InputRecord): boolean {
    const { path, step }: LeftInput =
      'input' in place ? inputsOf(this.join.value)[place.input]! : this.join.value[place.side];
    if (step || isAddress(path)) return false;
    if (place.part !== undefined) return isPlainText(place.part);
    const isFolder = 'side' in place && this.runner.preview.value?.tables[place.side].form.parts !== undefined;
    return !isFolder && isPlainText(path);
  }

  private changeStep(make: () => void, isFinished = false): Promise<void> {
    return batch(() => {
      this.telling(make);
      return this.runner.startOver(isFinished);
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
      if (this.changesJob(() => this.telling(make))) void this.runner.refresh();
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
}
