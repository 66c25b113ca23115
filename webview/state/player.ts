import { batch, computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import type { Key } from '../../src/join/keys/keys';
import type { Group } from '../../src/join/run/run';
import { chaptersOf, locate, paceOf, placeOf, type Place, type Story } from '../timeline/story';

export type Direction = 1 | -1;

/** What the player plays. */
export interface Reel {
  story: ReadonlySignal<Story | undefined>;
  place: Signal<Place>;
  speed: ReadonlySignal<number>;
  /** The story is about to be replaced, and may not have the place yet. */
  pending: ReadonlySignal<boolean>;
  settled(): Promise<void>;
  /** Whether the story must stop at the start of this group, and how to let it go on. */
  holds(group: Group): boolean;
  release(): void;
  prefersReducedMotion(): boolean;
  /** Brings on the group next to this one, when the story holds only one of a list. */
  turnTo(key: Key, direction: Direction): Promise<boolean>;
}

/** A step taken by hand moves faster than one that is played. */
const BY_HAND = 1.5;
/** A key held down must not pile up steps. */
const MAX_QUEUED = 8;

/** Turns the user's commands and the clock into a time in the story. */
export class Player {
  readonly playing = signal(false);
  /** How far the picture is from the current step: between -1 and 1, and on its way to 0. */
  private readonly lag = signal(0);
  private readonly gliding = signal(false);
  private rested = 0;
  private stopsWithGroup = false;
  private lastIndex = 0;
  private queue = Promise.resolve();
  private queued = 0;

  readonly index = computed(() => {
    const { story, place, pending } = this.reel;
    if (!story.value) return 0;
    if (!pending.value) this.lastIndex = locate(story.value, place.value);
    const { steps } = story.value;
    const index = Math.min(this.lastIndex, steps.length - 1);
    const { group } = steps[index]!;
    return group && this.reel.holds(group) ? steps.findIndex((step) => step.group === group) : index;
  });
  readonly step = computed(() => this.reel.story.value?.steps[this.index.value]);
  readonly time = computed(() => Math.max(0, this.index.value + this.lag.value));
  readonly needsClock = computed(() => this.playing.value || this.gliding.value);

  constructor(private readonly reel: Reel) {}

  toggle(): void {
    if (this.playing.value || !this.reel.story.value) return this.pause();
    this.play(false);
    void this.inTurn((story) => this.findSomethingToPlay(story));
  }

  play(stopsWithGroup: boolean): void {
    this.stopsWithGroup = stopsWithGroup;
    this.rested = Infinity;
    this.playing.value = true;
  }

  pause(): void {
    this.playing.value = false;
    this.gliding.value = false;
  }

  seek(time: number): void {
    const index = Math.ceil(time);
    this.show(index, time - index, false);
  }

  jumpTo(place: Place): void {
    batch(() => {
      this.pause();
      this.reel.place.value = place;
      this.lag.value = 0;
    });
  }

  moveByStep(direction: Direction): Promise<void> {
    const isPausedInMove = !this.needsClock.value && this.lag.value !== 0;
    this.playing.value = false;
    return this.inTurn(async (story) => (isPausedInMove ? this.endMove(direction) : this.takeStep(story, direction)));
  }

  moveByGroup(direction: Direction): Promise<void> {
    this.playing.value = false;
    return this.inTurn(async (story) => {
      const { beat, group } = this.step.value!;
      if (group && story.cast.scope === 'single') {
        if (await this.reel.turnTo(group.key, direction)) this.jumpTo({ ...this.reel.place.value, beat: 'receive' });
        return;
      }
      const starts = chaptersOf(story)
        .filter(({ subject }) => typeof subject !== 'string' && subject !== group)
        .map(({ first }) => first);
      const index = this.index.value;
      const next = direction > 0 ? starts.find((first) => first > index) : starts.findLast((first) => first < index);
      if (next !== undefined || beat !== 'end')
        this.show(next ?? (direction > 0 ? story.steps.length - 1 : 0), 0, false);
    });
  }

  /** Lets time pass. */
  advance(milliseconds: number): void {
    const steps = this.reel.story.value?.steps;
    if (!steps || !this.needsClock.value || this.queued > 0) return;
    const elapsed = milliseconds * this.reel.speed.value;
    const lag = this.lag.value;
    if (lag !== 0) {
      const { motion } = paceOf(steps[Math.min(Math.ceil(this.time.value), steps.length - 1)]!);
      const distance = (elapsed * (this.playing.value ? 1 : BY_HAND)) / motion;
      this.lag.value = Math.abs(lag) <= distance ? 0 : lag - Math.sign(lag) * distance;
      this.rested = 0;
    } else if (!this.playing.value) {
      this.gliding.value = false;
    } else if ((this.rested += elapsed) >= paceOf(this.step.value!).rest) {
      void this.inTurn((story) => this.takeStep(story, 1));
    }
  }

  /** A group that was picked is shown finished, as is a story that has been played. Play starts either again. */
  private async findSomethingToPlay({ steps, cast }: Story): Promise<void> {
    const { group } = this.step.value!;
    const wasPicked = group && this.reel.place.value.beat === 'end';
    if (!wasPicked && this.time.value < steps.length - 1) return;
    const isInList = group && cast.scope === 'single';
    if (!wasPicked && isInList && (await this.reel.turnTo(group.key, 1))) this.lag.value = 0;
    else this.seek(wasPicked || isInList ? steps.findIndex((step) => step.group === group) : 0);
    // The first sentence is given its time too.
    this.rested = 0;
  }

  private async takeStep(story: Story, direction: Direction): Promise<void> {
    const { group } = this.step.value!;
    const index = this.index.value + direction;
    const leavesGroup = group && story.steps[index]?.group !== group;
    const isHeld = group && direction > 0 && this.reel.holds(group);
    this.rested = 0;
    if (this.playing.value && (isHeld || (leavesGroup && this.stopsWithGroup))) this.playing.value = false;
    else if (isHeld) this.reel.release();
    else if (leavesGroup && story.cast.scope === 'single' && (await this.reel.turnTo(group.key, direction)))
      this.lag.value = 0;
    else if (story.steps[index]) this.show(index, this.reel.prefersReducedMotion() ? 0 : -direction, true);
    else this.playing.value = false;
  }

  /** Between two steps, the next is the one ahead and the previous is the one behind. */
  private endMove(direction: Direction): void {
    const time = this.time.value;
    const index = direction > 0 ? Math.ceil(time) : Math.floor(time);
    this.show(index, this.reel.prefersReducedMotion() ? 0 : time - index, true);
  }

  private show(index: number, lag: number, glide: boolean): void {
    const step = this.reel.story.value?.steps[index];
    if (!step) return;
    batch(() => {
      this.reel.place.value = placeOf(step);
      this.lag.value = lag;
      this.gliding.value = glide;
    });
  }

  /** Commands wait for the story that the one before them asked for, so that none is lost. */
  private inTurn(command: (story: Story) => Promise<void>): Promise<void> {
    if (this.queued === MAX_QUEUED) return this.queue;
    this.queued++;
    return (this.queue = this.queue.then(async () => {
      await this.reel.settled();
      const story = this.reel.story.value;
      if (story) await command(story);
      this.queued--;
    }));
  }
}
