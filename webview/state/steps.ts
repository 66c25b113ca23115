import { computed, effect, signal, untracked } from '@preact/signals';
import { isChain, stepsOf } from '../../src/join/chain';
import { jobOf, type Job, type Step } from '../../src/join/description';
import { problemOf, type Problem } from '../../src/join/problem';
import { stepCounts, type ChainOutcome, type StepCounts } from '../../src/join/stepCounts';
import { same } from './draft';
import { UNASKED_BYTES, type EditorSession } from './session';

export interface StepStatus {
  step: Step;
  counts?: StepCounts;
  problem?: Problem;
}

/** What every step of a chain does to its rows. The steps after the one on show are run once that one has finished. */
export class Steps {
  private readonly counted = signal<ChainOutcome & { jobs: Job[] }>();

  /** Empty unless the join is a chain. */
  readonly all = computed((): StepStatus[] => {
    const whole = this.session.draft.whole.value;
    if (!isChain(whole)) return [];
    const { jobs = [], accounts = [], problem } = this.counted.value ?? {};
    const status = this.session.status.value;
    return stepsOf(whole).map((step, n) => {
      const isCounted = same(jobs[n], jobOf(step));
      const account = isCounted ? accounts[n] : undefined;
      const blamed = status.kind === 'failed' ? status.problem : isCounted ? problem : undefined;
      const isToBlame = blamed && (blamed.step?.index ?? this.session.draft.step.value) === n;
      return isToBlame ? { step, problem: blamed } : { step, counts: account && stepCounts(account, step.type) };
    });
  });

  constructor(private readonly session: EditorSession) {
    const job = computed(() => JSON.stringify(jobOf(session.draft.whole.value)));
    effect(() => {
      const chain = JSON.parse(job.value) as Job;
      if (session.status.value.kind !== 'ready' || !isChain(chain)) return undefined;
      let isCurrent = true;
      void untracked(() => this.count(chain)).then((outcome) => {
        if (isCurrent) this.counted.value = { ...outcome, jobs: stepsOf(chain).map(jobOf) };
      });
      return () => void (isCurrent = false);
    });
  }

  show(index: number): Promise<void> {
    return this.session.showStep(index, this.all.value[index]!.counts !== undefined);
  }

  private async count(chain: Job): Promise<ChainOutcome> {
    // A step with no key has nothing to run, and nor have those after it.
    const steps = stepsOf(chain);
    const keyless = steps.findIndex(({ on }) => on.length === 0);
    const runnable = keyless < 0 ? chain : steps[keyless - 1]!;
    const { editor, hasLeave } = this.session;
    return editor
      .countSteps(runnable, hasLeave.value ? undefined : UNASKED_BYTES)
      .catch((error: unknown) => ({ accounts: [], problem: problemOf(error) }));
  }
}
