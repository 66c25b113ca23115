import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { PictureOptions, ResultOptions } from '../../src/join/description';
import type { Key } from '../../src/join/keys/keys';
import type { Span } from '../../src/join/run/overview';
import type { Problem } from '../../src/join/problem';
import type { Run, RunSummary } from '../../src/join/run/run';
import { heldSide, strategyOf } from '../../src/join/strategies/strategies';
import { isRefusal, type StrategyQuery } from '../../src/join/strategies/strategyReport';
import { resource, stable } from '../state/resource';
import type { View } from '../state/view';
import { namesOf } from './names';
import type { Subject } from './picture/subject';
import { trafficOf, type Traffic } from './picture/traffic';

interface Request {
  summary: RunSummary;
  span?: Span;
  /** None for reduce-side, which is how the run itself went. */
  query?: StrategyQuery;
}

type Answer = Request & { traffic?: Traffic; refused?: Problem };

/** Smaller tiles have no room for a name. */
const MOST_NAMED = 100;
const NO_NAMES = new Map<Key, string>();

/** Whether Flow shows the whole data, which of its tasks, and what the run says of those. */
export class WholeDataState {
  readonly isOpen: ReadonlySignal<boolean>;
  readonly subject: ReadonlySignal<Subject | undefined>;
  /** Why the chosen strategy cannot run this join. */
  readonly refused: ReadonlySignal<Problem | undefined>;
  /** The join is being run again, with the chosen strategy. */
  readonly isRunning: ReadonlySignal<boolean>;
  private readonly descent;

  constructor(
    run: Run,
    shown: ReadonlySignal<{ summary: RunSummary; options: ResultOptions; join: PictureOptions } | undefined>,
    { tab, picture, predict }: View,
    report: (error: unknown) => void,
  ) {
    const summary = computed(() => shown.value?.summary);
    const query = stable(() => shown.value && queryFor(shown.value.options));
    this.isOpen = computed(() => {
      if (tab.value !== 'flow' || !summary.value?.groups) return false;
      // The questions are asked in the animation.
      return picture.value ? picture.value === 'whole' : !summary.value.whole && !predict.value;
    });

    // Another run has other tasks, and so has a map-side join that holds the other side: each starts at the top.
    const counts = computed(() => summary.value?.sides);
    const held = computed(() => query.value?.strategy === 'map-side' && heldSide(query.value.type));
    this.descent = computed(() => ({ of: [counts.value, held.value], trail: signal<Span[]>([]) }));

    const request = computed((): Request | undefined =>
      this.isOpen.value ? { summary: summary.value!, span: this.trail.at(-1), query: query.value } : undefined,
    );
    const { value: loaded, pending } = resource(request, (asked) => load(run, asked), report);
    const columns = stable(() => shown.value?.join.shownColumns);
    // Names need records to be read, so the picture does not wait for them.
    const { value: named } = resource(
      computed(() => loaded.value && ([loaded.value, columns.value] as const)),
      async ([{ summary: of, traffic }, chosen]) => {
        const keys = traffic?.tiles.slice(0, MOST_NAMED).flatMap(({ key }) => key ?? []) ?? [];
        const groups = await run.groupDetails(keys, { type: 'inner', order: 'key' }, 1);
        return { of: of.sides, names: namesOf(of, groups, chosen) };
      },
      report,
    );

    this.isRunning = computed(() => pending.value && query.value !== undefined);
    this.refused = computed(() => loaded.value?.refused);
    this.subject = computed(() => {
      const { summary: of, traffic } = loaded.value ?? {};
      if (!of || !traffic || !shown.value) return undefined;
      // A name would tell that its group has a record of some side.
      if (predict.value) return { summary: of, traffic, names: NO_NAMES };
      const names = named.value?.of === of.sides ? named.value.names : NO_NAMES;
      return { summary: of, traffic, names, type: (traffic.report ?? shown.value.options).type };
    });
  }

  /** The spans that the user has gone down through, each within the one before. */
  get trail(): Span[] {
    return this.descent.value.trail.value;
  }

  set trail(spans: Span[]) {
    this.descent.value.trail.value = spans;
  }
}

function queryFor({ type, strategy, bloomBits, salt }: ResultOptions): StrategyQuery | undefined {
  return strategyOf({ strategy }) === 'reduce-side' ? undefined : { type, strategy, bloomBits, salt };
}

async function load(run: Run, request: Request): Promise<Answer> {
  const { summary, span, query } = request;
  const report = query && (await run.strategyReport(query));
  if (report && isRefusal(report)) return { ...request, refused: report.refused };
  const overview = await run.overview(span && !report?.held ? span : { from: 0, to: summary.reducers });
  return { ...request, traffic: trafficOf(overview, report, span) };
}
