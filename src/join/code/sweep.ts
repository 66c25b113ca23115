// The pseudocode that is a range or as-of join's own.
import { t } from '../../messages';
import { shorten } from '../../messages/format';
import { inSweepOrder, isStrict, looksBack, type Comparison } from '../keys/comparisons';
import { RULES } from '../joinTypes';
import { both, type Side } from '../sides';
import { comment, indented, marked, type Code } from './lines';
import type { Program } from './program';

const LONGEST_NAME = 24;

const columnsOf = ({ summary: { tables } }: Program, comparison: Comparison) =>
  both((side) => shorten(tables[side].columns[comparison[side]]!, LONGEST_NAME));

const ordered = ({ summary }: Program): Comparison[] => inSweepOrder(summary.comparisons!);

export const emitWithValue = (program: Program): Code =>
  marked('tag', t('pseudoValue', columnsOf(program, ordered(program)[0]!)), t('pseudoEmitValue'));

export function sortByValue(program: Program): string {
  const { sign } = ordered(program)[0]!;
  return t(looksBack(sign) ? 'pseudoSortRising' : 'pseudoSortFalling', { tag: isStrict(sign) ? 'L' : 'R' });
}

/** `partnered` and `single` say what the join's type makes of a record that has partners, and of one that has none. */
export function sweepReducer(program: Program, partnered: string, single: (side: Side) => string): Code {
  const [first, ...further] = ordered(program);
  const tests = further.map((comparison) => {
    const { left, right } = columnsOf(program, comparison);
    return `l[${left}] ${comparison.sign} r[${right}]`;
  });
  return [
    marked('receive', t('pseudoReduce')),
    indented(
      comment(t('pseudoInValueOrder')),
      marked('split', t('pseudoEachValue'), indented(t(first!.closest ? 'pseudoKeepLast' : 'pseudoKeepAll'))),
      indented(
        marked('stream', t('pseudoElseLeft')),
        indented(
          marked('stream', tests.length > 0 ? t('pseudoPassing', { tests: tests.join(', ') }) : t('pseudoAllSeen')),
          marked('keyless', t('pseudoIfPartners')),
          indented(marked('matched', partnered)),
          t('pseudoElse'),
          indented(marked('leftAlone', single('left'))),
        ),
      ),
      RULES[program.join.type].rightColumns && marked('rightAlone', t('pseudoEachUnused'), indented(single('right'))),
    ),
  ];
}
