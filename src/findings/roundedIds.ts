import { SIDES, type Side } from '../join/sides';
import { keyingOf } from '../join/keys/keying';
import { comparedText } from '../join/keys/keys';
import type { Matching } from '../join/keys/matching';
import { EXAMPLES_PER_FINDING, type Finding } from '../join/problem';
import { message } from '../messages';
import { exampleOf, type Counted } from './counted';
import { groupsContaining } from './searchKeys';

/** Excel shows a number of twelve digits or more with an exponent, and saves it as shown. */
const LEAST_EXPONENT = 11;
/** Keys such as phone numbers all have a plus, so the search ends after this many that were not rounded. */
const MOST_FALSE_LEADS = 200;

function isRounded(text: string): boolean {
  const [, fraction = '', exponent] = /^\d(?:[.,](\d+))?e\+(\d\d)$/i.exec(text) ?? [];
  return Number(exponent) >= LEAST_EXPONENT && fraction.length < Number(exponent);
}

/** Ids such as 1.23457E+17, whose last digits a spreadsheet has dropped. */
export function roundedIds(run: Counted, matching: Matching): Finding[] {
  const { groups, keyColumns, tables } = run;
  const roundedCell = (group: number, side: Side): string | undefined => {
    if (groups.size(group)[side] === 0) return undefined;
    const cells = groups.cells(group, side, 0);
    return keyColumns[side].map((column) => comparedText(cells[column] ?? null)).find(isRounded);
  };
  // Compared as a number, such an id has zeros in the place of its exponent.
  const isByNumber = keyingOf(run, matching).left.some((part) => part.matching.match?.includes('number'));
  const found = { left: [] as number[], right: [] as number[] };
  let falseLeads = 0;
  for (const group of groupsContaining(run, isByNumber ? '000000' : '+')) {
    const sides = SIDES.filter((side) => roundedCell(group, side));
    for (const side of sides) found[side].push(group);
    if (sides.length === 0 && ++falseLeads === MOST_FALSE_LEADS) break;
  }

  return SIDES.filter((side) => found[side].length > 0).map((side) => {
    const count = found[side].reduce((sum, group) => sum + groups.size(group)[side], 0);
    const examples = found[side].slice(0, EXAMPLES_PER_FINDING).map((group) => exampleOf(run, group, side));
    const what = message('roundedIds', { file: tables[side].name, count, key: roundedCell(found[side][0]!, side)! });
    return {
      kind: 'rounded-ids',
      severity: 'warning',
      side,
      message: what,
      count,
      place: examples[0]!.place,
      examples,
    };
  });
}
