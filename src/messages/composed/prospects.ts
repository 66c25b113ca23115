import type { Variant } from '../en';
import { say } from '../phrases';
import { bothFiles, type Both } from './parts';

/** What a join on some key would give. */
export interface KeyProspects {
  matchRate: Both<number>;
  rows: number;
  basis: Variant<'keyProspects'>;
  doubt?: Variant<'doubt'>;
  measuredOn?: string;
}

/** Only all is 100, and only none is 0. */
function percent(share: number): string {
  if (share > 0 && share < 0.005) return '<1';
  return String(Math.min(share > 1 - 1e-9 ? 100 : 99, Math.round(100 * share)));
}

/** An estimate, without the digits that it cannot know. */
const roughly = (count: number): number => Number(count.toPrecision(2));

export const keyProspects = ({
  matchRate,
  rows,
  basis,
  doubt,
  measuredOn,
  files,
}: KeyProspects & { files: Both<string> }): string =>
  say(`keyProspects.${basis}`, {
    ...bothFiles({ ...files, left: measuredOn ?? files.left }),
    left: percent(matchRate.left),
    right: percent(matchRate.right),
    doubt: doubt ? say(`doubt.${doubt}`) : '',
    rows: basis === 'all' ? rows : roughly(rows),
  });
