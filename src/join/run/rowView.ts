import type { ResultColumn } from '../columns/columns';
import { onlyRows, RULES, type Rule } from '../joinTypes';
import type { RowQuery, RowView } from './run';
import { wantedBy } from './search';

export function ruleOf({ type, kind, changedIn }: RowQuery): Rule {
  if (changedIn !== undefined) return { ...onlyRows('matched', RULES[type]), changedIn };
  return kind ? onlyRows(kind, RULES[type]) : RULES[type];
}

/** The place of the column that the rows are sorted by, if the result still has it. */
export function sortColumnOf(columns: ResultColumn[], { sort }: RowView): number | undefined {
  const column = columns.findIndex(({ name }) => name === sort?.column);
  return column < 0 ? undefined : column;
}

export const isFiltered = ({ kind, changedIn, key, text }: RowView): boolean =>
  kind !== undefined || changedIn !== undefined || key !== undefined || wantedBy(text) !== '';

/** Whether its rows can only be known by reading their cells. */
export const needsSifting = ({ text, sort }: RowView): boolean => sort !== undefined || wantedBy(text) !== '';
