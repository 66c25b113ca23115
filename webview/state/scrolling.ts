import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { List } from '../timeline/cast';
import type { Scrolled } from '../timeline/scene';
import type { Place } from '../timeline/story';

const UNSCROLLED: Scrolled = {};

/** Where the user has scrolled a group's lists. At the next step they follow the story again. */
export class Scrolling {
  private readonly last = signal<{ at: Place; scrolled: Scrolled }>();
  readonly scrolled = computed(() =>
    this.last.value?.at === this.place.value ? this.last.value.scrolled : UNSCROLLED,
  );

  constructor(private readonly place: ReadonlySignal<Place>) {}

  scroll(list: List, first: number): void {
    this.last.value = { at: this.place.value, scrolled: { ...this.scrolled.value, [list]: first } };
  }
}
