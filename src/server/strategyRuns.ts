// The panel keeps a reduce-side run, whose rows are every strategy's. To count or save under another, it joins again.
import type { Measure } from '../app/reporting';
import { workspaceFor } from '../app/runJob';
import { runStrategy } from '../app/runStrategy';
import { saveOutput, saveParts } from '../app/saveOutput';
import { Servers } from '../app/servers';
import { stepResult } from '../app/stepResult';
import type { Joined } from '../engine/results/joined';
import { checkedOutput } from '../engine/results/output';
import { pause, type Task } from '../engine/runtime/task';
import { readSplitsOn } from '../engine/tasks';
import type { ServerAccess } from '../join/inputs/access';
import { inStep, stepsOf } from '../join/chain';
import type { Job, ResultOptions, Step } from '../join/description';
import { strategyOf } from '../join/strategies/strategies';
import { openInputs } from '../tables/openTables';
import type { Target } from '../tables/output/outputFile';
import type { Means } from './stepRuns';

export class StrategyRuns {
  constructor(
    private readonly host: ServerAccess,
    private readonly job: Job,
    private readonly means: Omit<Means, 'servers' | 'task'>,
  ) {}

  /** Earlier steps run reduce-side, so that the left table's rows are in the order that the panel has them. */
  readonly measure: Measure = (way, signal) => {
    const steps = this.stepsUnder({ ...way, order: 'key' }).map((step, n, { length }) => {
      return { ...step, expect: undefined, strategy: n === length - 1 ? way.strategy : undefined };
    });
    return this.use(steps, { signal }, (joined) => joined.account({ signal }));
  };

  /** Whether some step's strategy may put the rows in another order than the kept run's. */
  differ(options: ResultOptions): boolean {
    return this.stepsUnder(options).some((step) => strategyOf(step) !== 'reduce-side');
  }

  save(options: ResultOptions, inParts: boolean, target: Target, task: Task, maxRows?: number): Promise<void> {
    return this.use(this.stepsUnder(options), task, async (joined) => {
      const output = await checkedOutput(joined, options, task, maxRows);
      await (inParts ? saveParts : saveOutput)(joined, output, target, task);
    });
  }

  private stepsUnder(options: ResultOptions): Step[] {
    return stepsOf({ ...this.job, ...options });
  }

  private async use<Result>(steps: Step[], task: Task, read: (last: Joined) => Promise<Result>): Promise<Result> {
    const { job } = this;
    const { resources, unsaved, maxRows } = this.means;
    const { signal = new AbortController().signal } = task;
    await pause(task);
    const result = Servers.use({ ...this.host, tempDir: resources.tempDir }, signal, async ({ all: servers }) => {
      const workspace = await workspaceFor(job, resources, unsaved, servers);
      try {
        const inputs = await openInputs(job, unsaved, { signal, servers, readSplits: readSplitsOn(workspace) });
        let joined: Joined | undefined;
        for (const [n, step] of steps.entries()) {
          const before = joined;
          const left = before
            ? await inStep(job, n - 1, () => stepResult(before, steps[n - 1]!, task, maxRows))
            : inputs[0]!;
          joined = await inStep(job, n, () => runStrategy(workspace, { left, right: inputs[n + 1]! }, step, task));
        }
        return await read(joined!);
      } finally {
        await workspace.close();
      }
    });
    // V8 does not weigh shared memory, so it would keep the run's store and hash table for a long while.
    return result.finally(() => globalThis.gc?.());
  }
}
