import { both } from '../../../src/join/sides';
import type { HotKey } from '../../../src/join/strategies/strategyReport';
import type { Cast, StagedGroup } from '../../timeline/cast';
import { saltingOf } from '../../timeline/ways';
import { restaged, shareOf, tracedGroups } from '../shares';

export const isSalted = ({ share }: StagedGroup): boolean => share?.salt !== undefined;

/** Each reducer's groups as it takes them: its usual keys, and then its shares of the hot ones. */
export function saltedCast(cast: Cast): Cast {
  const groups = tracedGroups(cast).flatMap((group) => {
    const hot = saltingOf(cast, group);
    return hot ? sharesOf(cast, group, hot) : group;
  });
  groups.sort((a, b) => a.reducer - b.reducer || Number(isSalted(a)) - Number(isSalted(b)));
  return restaged(cast, groups);
}

/** One for each salt that a record on stage was dealt. */
function sharesOf(cast: Cast, group: StagedGroup, { reducers, salts, copied }: HotKey): StagedGroup[] {
  return reducers.flatMap((reducer, salt) => {
    const dealt = both((side) => group.records[side].filter(({ way }) => way?.salt === salt));
    if (dealt.left.length + dealt.right.length === 0) return [];
    const share = shareOf(cast, group, {
      n: salt,
      salt,
      reducer,
      records: both((side) =>
        side === copied ? group.records[side].map((record) => ({ ...record, copy: salt })) : dealt[side],
      ),
      size: both((side) => (side === copied ? group[side] : Math.ceil((group[side] - salt) / salts))),
    });
    return isSilent(cast, share) ? { ...share, output: [], rows: { ...share.rows, semi: 0 } } : share;
  });
}

/** A semi join writes a left record alone, so each of its copies would make the same row. Only salt 0 writes it. */
export const isSilent = (cast: Cast, group: StagedGroup): boolean =>
  cast.options.type === 'semi' && !!group.share?.salt && group.left > 0 && saltingOf(cast, group)?.copied === 'left';
