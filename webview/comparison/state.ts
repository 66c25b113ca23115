import { computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { problemOf, wasCancelled } from '../../src/join/problem';
import type { RunSummary } from '../../src/join/run/run';
import { STRATEGIES, type Strategy } from '../../src/join/strategies/strategies';
import type { Refusal, Reporting, StrategyQuery, StrategyReport } from '../../src/join/strategies/strategyReport';
import { stable } from '../state/resource';
import type { EditorSession } from '../state/session';

/** Inputs up to this size are joined three more times without asking. */
const UNASKED_BYTES = 20e6;

export type Answers = Partial<Record<Strategy, StrategyReport | Refusal>>;

/** The four strategies' runs of the join on show. They are made while their tab is open. */
export class Comparison {
  readonly answers = signal<Answers>({});
  readonly counting = signal<Strategy>();
  /** What the user last said about counting a run. */
  private readonly leave = signal<{ summary?: RunSummary; isGiven: boolean }>();
  readonly mayCount = computed(() => {
    const { summary, bytes } = this.session.runner;
    const leave = this.leave.value;
    return leave && leave.summary === summary.value ? leave.isGiven : bytes.value <= UNASKED_BYTES;
  });

  constructor(
    private readonly run: Reporting,
    private readonly session: EditorSession,
    isOpen: ReadonlySignal<boolean>,
  ) {
    const query = stable((): StrategyQuery => {
      const { type, bloomBits, salt } = session.join.value;
      return { type, bloomBits, salt };
    });
    let answered: [RunSummary, StrategyQuery] | undefined;
    effect(() => {
      const summary = session.summary.value;
      if (!isOpen.value || !summary || session.status.value.kind !== 'ready') return undefined;
      const isNew = answered?.[0] !== summary || answered[1] !== query.value;
      answered = [summary, query.value];
      const strategies = this.mayCount.value ? STRATEGIES : STRATEGIES.slice(0, 1);
      const isSmall = session.runner.bytes.value <= UNASKED_BYTES;
      const wanted = new AbortController();
      void untracked(() => this.ask(strategies, query.value, { isNew, isSmall }, wanted.signal));
      return () => wanted.abort();
    });
  }

  count(): void {
    this.leave.value = { summary: this.session.summary.value, isGiven: true };
  }

  cancel(): void {
    this.leave.value = { summary: this.session.summary.value, isGiven: false };
    void this.run.cancelReports();
  }

  /** A small join's answers are shown together, so that nothing flickers. A large one's are shown as they come. */
  private async ask(
    strategies: readonly Strategy[],
    query: StrategyQuery,
    { isNew, isSmall }: Record<'isNew' | 'isSmall', boolean>,
    wanted: AbortSignal,
  ): Promise<void> {
    const answers: Answers = isNew ? {} : { ...this.answers.value };
    for (const strategy of strategies) {
      if (!isSmall) this.counting.value = strategy;
      const answer = await this.run
        .strategyReport({ ...query, strategy })
        .catch((error: unknown) => (wasCancelled(error) ? undefined : { strategy, refused: problemOf(error) }));
      if (wanted.aborted) return;
      // Another view may have stopped the runs.
      if (!answer) return this.cancel();
      answers[strategy] = answer;
      if (!isSmall) this.answers.value = { ...answers };
    }
    this.answers.value = answers;
    this.counting.value = undefined;
  }
}
