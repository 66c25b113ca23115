import { OpenStep } from '../app/openSteps';
import { previewOf } from '../app/preview';
import { additionOf, chained, inStep, stepsOf, written } from '../join/chain';
import { findColumn, resultColumns, type KeyedTables, type Schema } from '../join/columns/columns';
import { jobArguments } from '../join/command/arguments';
import type { Join, KeyPart, Step } from '../join/description';
import { both, SIDES, type Both } from '../join/sides';
import { withRule } from '../join/keys/matching';
import { JoinError } from '../join/problem';
import { fileNames } from '../join/sideNames';
import { message } from '../messages';
import { openInputs, type Access } from '../tables/openTables';
import type { Table } from '../tables/table';
import { warnOfIdleReadingOptions } from './idleOptions';
import type { RunOptions } from './options';
import { keyOptions, typed } from './report';
import { typedColumns, typedKey, typedRefs } from './selection';
import { readingsOf, withSignsRead } from './signs';

export interface SettledStep {
  step: Step;
  keyed: KeyedTables;
  /** The user gave no key. */
  isGuess: boolean;
}

export interface KeyedJoin {
  /** With every key and chosen column by its table's own name for it. */
  join: Join;
  inputs: Table[];
  steps: SettledStep[];
}

/** Opens a join's inputs and settles each step's key, so that a misspelt column is refused before any step has run. */
export async function openKeyed(asked: Join, options: RunOptions, access: Access): Promise<KeyedJoin> {
  const hasSigns = options.typed && stepsOf(asked).some(({ on }) => on.some((part) => readingsOf(part).length > 1));
  if (!hasSigns) return settle(asked, asked, options, access);
  // A sign may be part of a column's name, and only that name may show where the header is.
  return settle(asked, withSignsRead(asked), options, access).catch((error: unknown) =>
    settle(asked, asked, options, access).catch(() => Promise.reject(error as Error)),
  );
}

/** The inputs are read in the light of the names that `reading` has. */
async function settle(asked: Join, reading: Join, { typed }: RunOptions, access: Access): Promise<KeyedJoin> {
  const chosenRefs = typed?.select === undefined ? asked.select?.map(({ column }) => column) : typedRefs(typed.select);
  const inputs = await openInputs({ ...reading, chosenRefs }, {}, access);
  const steps: SettledStep[] = [];
  let open = OpenStep.first(inputs);
  for (const [index, stated] of stepsOf(asked).entries()) {
    if (index > 0) open = open.next(steps.at(-1)!.step);
    await inStep(asked, index, async () => {
      const isGuess = stated.on.length === 0;
      const on = typed ? typedKey(open.tables, stated.on) : stated.on;
      refuseLists(open.tables, on);
      const step = { ...stated, ...(isGuess ? await guessKey(open, stated, access.signal) : { on }) };
      steps.push({ step, keyed: open.keyed(step), isGuess });
    });
  }

  const last = steps.at(-1)!;
  if (typed?.select !== undefined) last.step.select = typedColumns(last.keyed, last.step, typed.select);
  resultColumns(last.keyed, last.step);
  if (typed) warnOfIdleReadingOptions(asked, inputs);
  const [first, ...then] = steps.map(({ step }) => additionOf(step));
  return { join: chained({ ...written(asked), ...first, then, select: last.step.select }), inputs, steps };
}

async function guessKey(open: OpenStep, step: Step, signal?: AbortSignal): Promise<Pick<Step, 'on' | 'match'>> {
  const { match } = step;
  const { tables, candidates, guess } = await previewOf(open, signal, step);
  if (guess) return { on: guess.on, match: guess.match?.reduce(withRule, match ?? []) ?? match };
  if (step.diff && candidates.length === 0) throw new JoinError(message('cliNoDiffKey'));
  const files = fileNames(tables);
  const listed = candidates.map((candidate) => ({ ...candidate, files, option: keyOptions(candidate, tables) }));
  throw new JoinError(message('cliNoClearKey', { candidates: listed }));
}

/** `--on a,b` names one column, but may be meant as two. */
function refuseLists(tables: Both<Schema>, on: KeyPart[]): void {
  const has = (part: KeyPart): boolean =>
    SIDES.every((side) => findColumn(tables[side].columns, part[side]) !== undefined);
  const meant = on.flatMap((part) => (has(part) || part.sign ? part : partsIn(part)));
  if (meant.length === on.length) return;
  // A name with a comma may only be misspelt, or stand in a header that was not found.
  const named = meant.filter((part) => !on.includes(part));
  if (!named.some(has)) return;
  throw new JoinError(message('cliKeyIsList', { options: typed(jobArguments({ on: meant })) }), { usage: true });
}

/** Reads `a,b` and `a,b=x,y`, or else `a=x,b=y`. */
function partsIn(part: KeyPart): KeyPart[] {
  const split = (list: string): string[] => list.split(/[,，]/).map((name) => name.trim());
  const names = both((side) => split(part[side]));
  if (names.left.length === names.right.length) return names.left.map((_, n) => both((side) => names[side][n]!));
  return split(`${part.left}=${part.right}`).map((pair) => {
    const [left = '', right = left] = pair.split('=');
    return { left, right };
  });
}
