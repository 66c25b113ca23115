// The fields inside a record's objects are columns only when they are asked for: by name, as `user.id`, or all at once.
import { findColumn, foldName } from '../../../join/columns/columns';
import type { Source } from '../../table';

/** Between the names on the way to a nested field. A dot would not do, since a name may hold one. */
export const INSIDE = '\0.';

export const dotted = (field: string): string => field.replaceAll(INSIDE, '.');

/** The paths that are asked for, folded, or that all are. */
export type Reach = string[] | 'all';

export function reachOf({ input, keyRefs, chosenRefs = [] }: Source): Reach {
  if (input.flatten) return 'all';
  const withoutInput = (ref: string): string => ref.slice(ref.indexOf('.') + 1);
  const refs = [...keyRefs, ...chosenRefs].map(foldName);
  return [...refs, ...refs.map(withoutInput)].filter((ref) => ref.includes('.'));
}

/** Whether an object that is this field's value holds anything that is asked for. */
export const isOpened = (field: string, reach: Reach): boolean =>
  reach === 'all' || reach.some((path) => path.startsWith(`${foldName(dotted(field))}.`));

/** Those of the fields that were met which are columns. `holdsValue` says that one is more than an object or null. */
export function shownFields(fields: string[], reach: Reach, holdsValue: (field: number) => boolean): number[] {
  const all = [...fields.keys()];
  if (reach === 'all') {
    const parents = new Set(
      fields.flatMap((name) => (name.includes(INSIDE) ? name.slice(0, name.lastIndexOf(INSIDE)) : [])),
    );
    return all.filter((field) => holdsValue(field) || !parents.has(fields[field]!));
  }
  const own = all.filter((field) => !fields[field]!.includes(INSIDE));
  const names = own.map((field) => fields[field]!);
  const isAskedFor = (path: string): boolean => reach.includes(foldName(path)) && findColumn(names, path) === undefined;
  return [...own, ...all.filter((field) => fields[field]!.includes(INSIDE) && isAskedFor(dotted(fields[field]!)))];
}
