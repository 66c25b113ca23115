// The package's main file loads its parts in a way that a bundler cannot follow.
import { applyEdits, findNodeAtLocation, modify, parseTree, type JSONPath } from 'jsonc-parser/lib/esm/main.js';
import { isDeepStrictEqual } from 'node:util';
import { chained, written, type WrittenChain } from '../../join/chain';
import type { Join } from '../../join/description';
import { SIDES } from '../../join/sides';

export interface FieldChange {
  field: JSONPath;
  /** Left out, the field goes. */
  value?: unknown;
}

/** The fields in which two joins differ. Those of an input or of a later step count one by one. */
export function changedFields(before: object, after: object, within: JSONPath = []): FieldChange[] {
  const [old, current] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
  return Object.keys({ ...old, ...current }).flatMap((name) => {
    const field = [...within, name];
    if (SIDES.some((side) => side === name)) return changedFields(old[name] as object, current[name] as object, field);
    const [steps, newSteps] = [old[name], current[name]] as [object[]?, object[]?];
    if (name === 'then' && steps && steps.length === newSteps?.length)
      return steps.flatMap((step, n) => changedFields(step, newSteps[n]!, [...field, n]));
    return isDeepStrictEqual(old[name], current[name]) ? [] : [{ field, value: current[name] }];
  });
}

/** What a class tries out on a lesson, with no thought of rewriting it. */
export const isExploring = (changes: FieldChange[]): boolean =>
  changes.every(({ field }) =>
    (['type', 'reducers', 'secondarySort', 'strategy', 'mappers', 'bloomBits', 'salt'] satisfies (keyof Join)[]).some(
      (knob) => knob === field.at(-1),
    ),
  );

/** A lesson as its file has it, and as the panel does, while they differ only by what the user is trying out. */
export interface Exploration {
  saved: Join;
  join: Join;
}

/** An edit to the file, as to a note, leaves the user with what they were trying, unless it sets that very field. */
export function keepExploring({ saved, join }: Exploration, edited: Join): Exploration {
  const [before, tried, after] = [saved, join, edited].map(written) as [WrittenChain, WrittenChain, WrittenChain];
  const namesIn = (other: WrittenChain) => changedFields(before, other).map(({ field }) => field[0] as keyof Join);
  const kept = namesIn(tried).filter((name) => !namesIn(after).includes(name));
  return { saved: edited, join: chained({ ...after, ...Object.fromEntries(kept.map((name) => [name, tried[name]])) }) };
}

/** A new field goes after a short one, and above any notes. */
const getInsertionIndex = (names: string[]): number =>
  names.findLastIndex((name) => ['version', 'type', 'path'].includes(name)) + 1;

/** Edits a saved join's text, and leaves the rest of it as its author laid it out. */
export function withChanges(text: string, changes: FieldChange[]): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 4 };
  return changes.reduce((edited, { field, value }) => {
    // Formatting spreads out the whole of each line that it touches, which a plain value has no need of.
    const tree = parseTree(edited)!;
    const staysInPlace = ['string', 'number', 'boolean'].includes(typeof value) && findNodeAtLocation(tree, field);
    return applyEdits(
      edited,
      modify(edited, field, value, staysInPlace ? {} : { formattingOptions, getInsertionIndex }),
    );
  }, text);
}
