import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import type { Join } from '../../src/join/description';
import { problemOf, wasCancelled, type Problem } from '../../src/join/problem';
import type { RunSummary } from '../../src/join/run/run';
import type { Attempt, GroupMark } from '../../src/lab/attempt';
import type { Brief } from '../../src/lab/exercise';
import type { LabApi } from '../../src/protocol';
import type { Reel } from '../state/player';
import type { View } from '../state/view';
import type { Place, Step } from '../timeline/story';
import { callOf, labCast, type Finished } from './labCast';
import { labStory } from './labStory';

/** Where the answer is written and run: in VS Code, or in an exported page. */
export type LabHost = Omit<LabApi, 'saveLabPage'>;

type Source = { join: Join; summary: RunSummary };

/** A student's answer, run again whenever it or its join changes. */
export class LabState {
  readonly brief = signal<Brief>();
  /** Why there can be no lab on this join. */
  readonly problem = signal<Problem>();
  readonly attempt = signal<Attempt>();
  /** The last attempt that ran to its end. It stays on stage while the answer is half typed. */
  readonly finished = signal<Finished>();
  readonly isRunning = signal(false);
  /** The mark that the student last chose. */
  private readonly chosen = signal<GroupMark>();
  private opensAnswer = false;
  private turn = 0;

  readonly story = computed(() => {
    const [finished, source] = [this.finished.value, this.source.value];
    return finished && source && labStory(labCast(finished, source.summary, this.view.picked.value));
  });

  constructor(
    readonly host: LabHost,
    private readonly source: ReadonlySignal<Source | undefined>,
    private readonly view: View,
  ) {
    computed(() => (view.hasLab.value ? source.value : undefined)).subscribe((open) => void this.prepare(open));
  }

  /** The picture opens at its end, where all that the answer did can be seen. */
  start(): void {
    const wasStarted = this.view.hasLab.value;
    this.opensAnswer = true;
    batch(() => {
      this.view.predict.value = false;
      this.view.hasLab.value = true;
      this.view.tab.value = 'lab';
      this.view.place.value = { beat: 'end' };
    });
    if (wasStarted) void this.prepare(this.source.value);
  }

  async mark(): Promise<void> {
    const brief = this.brief.peek();
    if (!brief) return;
    await this.latest(this.host.markAnswer(), (attempt) => {
      const { marks, trace, remarks } = attempt;
      this.attempt.value = attempt;
      if (!marks || !trace) return;
      this.finished.value = { brief, marks, trace, remarks };
      // A student who has mended the group in view wants to see what is left.
      const { tab, place } = this.view;
      const isMended = trace.calls.find(({ key }) => key === place.value.key)?.isRight ?? true;
      if (tab.value === 'lab' && place.value.beat === 'rest' && isMended) place.value = { beat: 'end' };
    });
  }

  /** Gives the place to go to: the end of the group's call or, if `map` sent it nowhere, the step that shows that. */
  choose(mark: GroupMark): Place {
    const { trace } = this.finished.value!;
    const call = callOf(trace, mark);
    this.chosen.value = mark;
    this.view.picked.value = call?.key;
    return call ? { beat: 'rest', key: call.key } : { beat: trace.calls.length > 0 ? 'tag' : 'end' };
  }

  /** The mark to show at a step: the one chosen, or the first that is wrong, of those that the step is about. */
  markAt(step?: Step): GroupMark | undefined {
    const { marks, trace } = this.finished.value ?? {};
    const keys = trace?.calls.find(({ key }) => key === step?.group?.key)?.groups;
    const about = marks?.groups.filter(({ key }) => !keys || key === undefined || keys.includes(key)) ?? [];
    const chosen = step?.beat === 'end' && trace!.calls.length > 0 ? undefined : this.chosen.value;
    return about.find(({ key }) => chosen && key === chosen.key) ?? about.find(({ isRight }) => !isRight) ?? about[0];
  }

  private async prepare(source?: Source): Promise<void> {
    this.brief.value = undefined;
    if (!source) return;
    await this.latest(this.host.setExercise(source.join), (brief) => (this.brief.value = brief));
    if (!this.brief.peek()) return;
    if (this.opensAnswer) void this.host.showAnswer();
    this.opensAnswer = false;
    await this.mark();
  }

  /** Takes the outcome of some work, unless later work has begun. */
  private async latest<T>(work: Promise<T>, take: (outcome: T) => void): Promise<void> {
    const turn = ++this.turn;
    this.isRunning.value = true;
    const settle = (change: () => void): void =>
      batch(() => {
        if (turn !== this.turn) return;
        this.isRunning.value = false;
        this.problem.value = undefined;
        change();
      });
    await work.then(
      (outcome) => settle(() => take(outcome)),
      (error: unknown) => settle(() => (this.problem.value = wasCancelled(error) ? undefined : problemOf(error))),
    );
  }
}

type Stories = Pick<Reel, 'story' | 'pending'>;

/** While the Lab tab is open, the player plays the student's run. */
export function orLab<Own extends Stories>(own: Own, view: View, lab?: LabState): Own {
  const isOpen = (): boolean => view.tab.value === 'lab';
  return {
    ...own,
    story: computed(() => (isOpen() ? lab?.story.value : own.story.value)),
    pending: computed(() => !isOpen() && own.pending.value),
  };
}
