import { computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { isChain, stepsOf } from '../../src/join/chain';
import { jobOf, type Job, type Step } from '../../src/join/description';
import { problemOf, type Problem } from '../../src/join/problem';
import { stepCounts, type ChainOutcome, type StepCounts } from '../../src/join/run/stepCounts';
import { same } from './draft';
import type { EditorSession } from './session';

export interface StepStatus {
  step: Step;
  counts?: StepCounts;
  problem?: Problem;
}

/** The steps of a chain, one of which is on show. */
export interface Chain {
  /** Empty unless the join is a chain. */
  all: ReadonlySignal<StepStatus[]>;
  /** Unknown until the join has been opened. */
  index: ReadonlySignal<number | undefined>;
  show(index: number): Promise<void>;
}

/** What every step of a chain does to its rows. The steps after the one on show are run once that one has finished. */
export class Steps implements Chain {
  private readonly counted = signal<ChainOutcome & { jobs: Job[] }>();

  readonly index = computed(() => this.session.opened.value && this.session.draft.step.value);

  readonly all = computed((): StepStatus[] => {
    const whole = this.session.draft.whole.value;
    if (!isChain(whole)) return [];
    const { jobs = [], accounts = [], problem } = this.counted.value ?? {};
    const status = this.session.status.value;
    return stepsOf(whole).map((step, n) => {
      const isCounted = same(jobs[n], jobOf(step));
      const account = isCounted ? accounts[n] : undefined;
      const blamed = status.kind === 'failed' ? status.problem : isCounted && problem?.step ? problem : undefined;
      const isToBlame = blamed && (blamed.step?.index ?? this.session.draft.step.value) === n;
      return isToBlame ? { step, problem: blamed } : { step, counts: account && stepCounts(account, step.type) };
    });
  });

  constructor(private readonly session: EditorSession) {
    // As text, so that only a change to the jobs themselves has them counted again.
    const runnable = computed(() => JSON.stringify(runnableJobs(session).at(-1)));
    effect(() => {
      if (!runnable.value) return undefined;
      const chain = JSON.parse(runnable.value) as Job;
      let isCurrent = true;
      void untracked(() => session.runner.countSteps(chain))
        .catch((error: unknown) => ({ accounts: [], problem: problemOf(error) }))
        .then((outcome) => isCurrent && (this.counted.value = { ...outcome, jobs: stepsOf(chain).map(jobOf) }));
      return () => void (isCurrent = false);
    });
  }

  show(index: number): Promise<void> {
    return this.session.showStep(index, this.all.value[index]!.counts !== undefined);
  }
}

/** The steps that can be run without getting in the way of the one on show. */
function runnableJobs({ draft, runner, status: { value: status } }: EditorSession): Job[] {
  if (!draft.isChain.value || runner.stale.value) return [];
  const jobs = stepsOf(draft.whole.value).map(jobOf);
  if (status.kind === 'failed') return jobs.slice(0, status.problem.step?.index ?? draft.step.value);
  if (status.kind !== 'ready' && status.kind !== 'needsKey') return [];
  const keyless = jobs.findIndex(({ on }) => on.length === 0);
  return keyless < 0 ? jobs : jobs.slice(0, keyless);
}
