import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { ResultOptions } from '../../src/join/description';
import type { Key } from '../../src/join/keys';
import type { Span } from '../../src/join/overview';
import type { Run, RunSummary } from '../../src/join/run';
import { resource } from '../state/resource';
import type { View } from '../state/view';
import { namesOf } from './names';
import type { Subject } from './picture/subject';

/** Smaller tiles have no room for a name. */
const MOST_NAMED = 80;

/** Whether Flow shows the whole data, which of its tasks, and what the run says of those. */
export class WholeDataState {
  readonly isOpen: ReadonlySignal<boolean>;
  readonly subject: ReadonlySignal<Subject | undefined>;
  /** The spans that the user has gone down through, each within the one before. */
  readonly trail: ReadonlySignal<Span[]>;
  private readonly descent = signal<{ summary?: RunSummary; spans: Span[] }>({ spans: [] });
  private readonly summary: ReadonlySignal<RunSummary | undefined>;

  constructor(
    run: Run,
    shown: ReadonlySignal<{ summary: RunSummary; options: ResultOptions } | undefined>,
    { tab, picture, predict }: View,
    report: (error: unknown) => void,
  ) {
    const summary = (this.summary = computed(() => shown.value?.summary));
    this.isOpen = computed(() => {
      if (tab.value !== 'flow' || !summary.value?.groups) return false;
      // The questions are asked in the animation.
      return picture.value ? picture.value === 'whole' : !summary.value.whole && !predict.value;
    });
    this.trail = computed(() => (this.descent.value.summary === summary.value ? this.descent.value.spans : []));

    const request = computed(() => {
      if (!this.isOpen.value) return undefined;
      return { summary: summary.value!, span: this.trail.value.at(-1) ?? { from: 0, to: summary.value!.reducers } };
    });
    const { value: loaded } = resource(
      request,
      async (asked) => ({ summary: asked.summary, overview: await run.overview(asked.span) }),
      report,
    );
    // Names need records to be read, so the picture does not wait for them.
    const { value: named } = resource(
      loaded,
      async ({ summary: of, overview }) => {
        const keys = overview.tiles.slice(0, MOST_NAMED).flatMap(({ key }) => key ?? []);
        const options = { ...shown.value!.options, type: 'semi', select: undefined } as const;
        return { of, names: namesOf(of, await run.groupDetails(keys, options, 1)) };
      },
      report,
    );
    const type = computed(() => (predict.value ? undefined : shown.value?.options.type));
    this.subject = computed(() => {
      if (!loaded.value || !summary.value) return undefined;
      // A name shows that its group has a record of some side.
      const isNamed = type.value !== undefined && named.value?.of === loaded.value.summary;
      return { ...loaded.value, type: type.value, names: isNamed ? named.value.names : new Map<Key, string>() };
    });
  }

  descend(span: Span): void {
    this.descent.value = { summary: this.summary.value, spans: [...this.trail.value, span] };
  }

  /** Keeps this many steps of the trail. */
  ascendTo(depth: number): void {
    this.descent.value = { summary: this.summary.value, spans: this.trail.value.slice(0, depth) };
  }
}
