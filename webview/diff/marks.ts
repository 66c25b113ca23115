// How the Result tab marks a diff's rows. The first of their cells is `_change`, and the shared columns follow.
import type { ResultRow } from '../../src/join/run/run';

export const hasChanged = ({ changedIn }: ResultRow, column: number): boolean =>
  changedIn?.includes(column - 1) ?? false;

export const changeClass = ({ cells: [change] }: ResultRow): string => `change-${change}`;
