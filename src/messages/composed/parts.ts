import type { Variant } from '../en';
import { shorten } from '../format';
import { listed } from '../kinds';
import { say } from '../phrases';

export type Side = Variant<'side'>;
export type Both<T> = Record<Side, T>;

/** A key, and how many rows have it on each side. */
export type SizedKey = Both<number> & { key: string };

const LONGEST_NAME = 24;

/** The files' names, each with its side if they are the same. */
export function toldApart(files: Both<string>): Both<string> {
  const [left, right] = [shorten(files.left, LONGEST_NAME), shorten(files.right, LONGEST_NAME)];
  if (left !== right) return { left, right };
  return {
    left: say('sideOfFile.named', { file: left, side: 'left' }),
    right: say('sideOfFile.named', { file: right, side: 'right' }),
  };
}

/** For a phrase whose `left` and `right` are something else. */
export function bothFiles(files: Both<string>): { leftFile: string; rightFile: string } {
  const { left, right } = toldApart(files);
  return { leftFile: left, rightFile: right };
}

export const multiplies = (sized: SizedKey): string =>
  say('key.multiplies', { ...sized, rows: sized.left * sized.right });

/** Those of the facts that hold. */
export function facts(...each: (string | false | 0 | undefined)[]): string {
  return listed('facts', each.filter(Boolean) as string[]);
}
