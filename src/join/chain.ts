// A chain is a join whose left table is the result of another. Users write it as a first join and what is added to it.
import { message } from '../messages';
import { folderName, shownName } from './inputs/address';
import { inputsOf, jobOf, resultOptionsOf, type Input, type Job, type Join, type Step } from './description';
import { LIMITS } from './limits';
import { JoinError, problemOf, wasCancelled } from './problem';

/** What each step has of its own. All else is said once, for the whole chain. */
export type Addition = Pick<Step, 'right' | 'on' | 'type' | 'match' | 'nulls' | 'pairs' | 'expect' | 'strategy'>;

export function additionOf({ right, on, type, match, nulls, pairs, expect, strategy }: Addition): Addition {
  return { right, on, type, match, nulls, pairs, expect, strategy };
}

/** A chain as it is typed and saved. Its chosen columns are those of the last step. */
export interface WrittenChain extends Join {
  then?: Addition[];
}

export const isChain = (job: Pick<Job, 'left'>): boolean => job.left.step !== undefined;

/** From the first to this one. */
export const stepsOf = <Last extends Pick<Job, 'left'>>(last: Last): (Step | Last)[] =>
  last.left.step ? [...stepsOf(last.left.step), last] : [last];

/** What an input is called in `NAME.COLUMN`: its table's name, or its file's without extensions. */
export function shortName(input: Input): string {
  const name = shownName(input);
  if (name === input.table) return name;
  return (folderName(name) || name).replace(/(?<=.)\.\w+(\.(gz|zst|zip))?$/i, '');
}

/** Earlier steps hand on all their columns, and no others. */
const OF_LAST_STEP = { select: undefined, indicator: undefined, inferTypes: undefined };

/** The join's result, with all its columns, joined with one more input. */
export function extended(join: Join, addition: Addition): Join {
  const inputs = inputsOf(join);
  if (inputs.length >= LIMITS.inputs) {
    throw new JoinError(message('tooManyInputs', { limit: LIMITS.inputs }), { usage: true });
  }
  const step = { ...jobOf({ ...join, ...OF_LAST_STEP }), ...resultOptionsOf(join), ...OF_LAST_STEP };
  return { ...join, ...additionOf(addition), left: { path: inputs.map(shortName).join(' ⋈ '), step } };
}

/** What follows one step of a chain. */
export interface Sequel extends Pick<Join, keyof typeof OF_LAST_STEP | 'shownColumns'> {
  later: Addition[];
}

/** One step as a join in its own right, and what makes the whole chain of it again. The last step has no sequel. */
export function cutAfter(join: Join, index: number): { step: Join; sequel?: Sequel } {
  const { then = [], ...first } = written(join);
  if (index >= then.length) return { step: join };
  const { select, indicator, inferTypes, shownColumns } = join;
  return {
    step: chained({ ...first, ...OF_LAST_STEP, shownColumns: undefined, then: then.slice(0, index) }),
    sequel: { later: then.slice(index), select, indicator, inferTypes, shownColumns },
  };
}

export function continued(step: Join, sequel?: Sequel): Join {
  if (!sequel) return step;
  const { later, ...ofLastStep } = sequel;
  return later.reduce(extended, { ...step, ...ofLastStep });
}

/** The chain without the input that one step adds. Its columns may have been chosen, so the choice goes too. */
export function withoutStep(join: Join, index: number): Join {
  const [first, ...then] = stepsOf(join).map(additionOf).toSpliced(index, 1);
  return chained({ ...written(join), ...first, then, select: undefined, shownColumns: undefined });
}

export const chained = ({ then = [], ...first }: WrittenChain): Join => then.reduce(extended, first);

export function written(join: Join): WrittenChain {
  const [first, ...later] = stepsOf(join);
  if (later.length === 0) return join;
  return { ...join, left: first!.left, ...additionOf(first!), then: later.map(additionOf) };
}

/** The same chain of other inputs. */
export function withInputs(join: Join, change: (input: Input) => Input): Join {
  const chain = written(join);
  const then = chain.then?.map((addition) => ({ ...addition, right: change(addition.right) }));
  return chained({ ...chain, left: change(chain.left), right: change(chain.right), then });
}

/** Does a step's work. In a chain, its errors say which step they are about. */
export async function inStep<Result>(whole: Job, index: number, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const problem = problemOf(error);
    if (!isChain(whole) || wasCancelled(error) || problem.step) throw error;
    const step = { index, input: shownName(inputsOf(whole)[index + 1]!) };
    throw new JoinError(problem.message, { ...problem, step });
  }
}
