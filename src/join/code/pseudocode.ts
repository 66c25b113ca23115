import { t } from '../../messages';
import { shorten } from '../../messages/format';
import { RULES } from '../joinTypes';
import { both, opposite, SIDES, type Side } from '../sides';
import { heldSide, saltCount } from '../strategies/strategies';
import { diffReducer } from './diff';
import { comment, indented, linesOf, marked, paragraphs, type Code, type CodeLine } from './lines';
import { nullsMatch, patternOf, testedSide, type Pattern, type Program } from './program';
import { emitWithValue, sortByValue, sweepReducer } from './sweep';

const TAGS = { left: 'L', right: 'R' };
const LONGEST_NAME = 24;

const PATTERNS: Record<Pattern, (program: Program) => Code[]> = {
  'reduce-side': (program) => [
    splits(),
    mapper(program, emitTagged()),
    shuffle(program),
    program.summary.shared ? diffReducer(buffering()) : reducer(program),
  ],
  'secondary-sort': secondarySort,
  'map-side': mapSide,
  bloom,
  salted,
};

export const pseudocode = (program: Program): CodeLine[] =>
  linesOf(paragraphs(...(program.summary.comparisons ? sweep : PATTERNS[patternOf(program)])(program)));

function sweep(program: Program): Code[] {
  return [
    splits(),
    mapper(program, emitWithValue(program)),
    shuffle(program, { sort: sortByValue(program) }),
    sweepReducer(program, partnered(program, 'left'), (side) => single(program, side)),
  ];
}

function secondarySort(program: Program): Code[] {
  return [
    splits(),
    mapper(program, marked('tag', t('pseudoEmitTaggedKey'))),
    shuffle(program, { sort: t('pseudoSortByTag') }),
    [
      marked('receive', t('pseudoReduce')),
      indented(
        comment(t('pseudoRightFirst')),
        marked('split', t('pseudoBufferRights')),
        marked('stream', t('pseudoStreamLefts')),
        indented(
          marked('keyless', t(nullsMatch(program) ? 'pseudoIfRights' : 'pseudoIfPartners')),
          indented(marked('matched', partnered(program, 'left'))),
          t('pseudoElse'),
          indented(marked('leftAlone', single(program, 'left'))),
        ),
        t('pseudoIfNoneMatched'),
        indented(alone(program, 'right')),
      ),
    ],
  ];
}

function mapSide(program: Program): Code[] {
  const held = heldSide(program.join.type);
  const streamed = opposite(held);
  const file = both((side) => nameOf(program, side));
  const keys = keysOf(program);
  return [
    [marked('copy', t('pseudoCopyHeld', { file: file[held] })), splits(file[streamed])],
    marked(
      'hold',
      t('pseudoSetup'),
      indented(t('pseudoEachRecord', { file: file[held] }), indented(t('pseudoHold', { columns: keys[held] }))),
    ),
    [
      marked('read', t('pseudoMapOne', { record: TAGS[streamed].toLowerCase() })),
      indented(
        marked(
          'probe',
          t('pseudoProbe', { side: held, record: TAGS[streamed].toLowerCase(), columns: keys[streamed] }),
        ),
        t('pseudoIfFound', { side: held }),
        indented(marked('matched', partnered(program, streamed))),
        t('pseudoElse'),
        indented(marked(`${streamed}Alone`, single(program, streamed))),
      ),
    ],
    comment(t('codeNoReducers')),
  ];
}

function bloom(program: Program): Code[] {
  const tested = testedSide(program);
  const file = nameOf(program, opposite(tested));
  const kept = RULES[program.join.type].unmatched[tested];
  return [
    [
      marked('setBits', t('pseudoEachKey', { file }), indented(t('pseudoSetBits'))),
      marked('copy', t('pseudoCopyFilter')),
      splits(),
    ],
    mapper(program, [
      marked('testBits', t('pseudoTestBits', { tag: TAGS[tested] })),
      indented(marked('ruledOut', t(kept ? 'pseudoWriteNow' : 'pseudoDropNow'))),
      t('pseudoElse'),
      indented(emitTagged()),
    ]),
    shuffle(program),
    reducer(program),
  ];
}

function salted(program: Program): Code[] {
  const { summary, join } = program;
  const { reducers } = summary;
  const salts = saltCount(reducers, join.salt);
  return [
    [marked('count', t('pseudoFindHot')), splits()],
    mapper(program, [
      marked('deal', t('pseudoIfLarger'), indented(t('pseudoDeal', { salts }))),
      marked('replicate', t('pseudoIfSmaller'), indented(t('pseudoReplicate'))),
      marked('tag', t('pseudoElse'), indented(t('pseudoUnsalted'))),
      marked('tag', t('pseudoEachSalt'), indented(t('pseudoEmitSalted'))),
    ]),
    shuffle(program, { partition: t('pseudoPartitionSalted', { reducers }), group: t('pseudoGroupSalted') }),
    reducer(program, join.type !== 'inner' && comment(t('codeCopiesOnlyPair'))),
  ];
}

const nameOf = ({ summary }: Program, side: Side): string => shorten(summary.tables[side].name, LONGEST_NAME);

const keysOf = ({ summary: { tables, keyColumns } }: Program) =>
  both((side) => keyColumns[side].map((index) => shorten(tables[side].columns[index]!, LONGEST_NAME)).join(', '));

const splits = (file?: string): Code =>
  marked('splits', file === undefined ? t('pseudoSplits') : t('pseudoSplitsOf', { file }));

const emitTagged = (): Code => marked('tag', t('pseudoEmitTagged'));

function mapper(program: Program, emit: Code): Code {
  const keys = keysOf(program);
  const keyLines =
    keys.left === keys.right
      ? keys.left === ''
        ? t('pseudoOneKey')
        : t('pseudoKey', { columns: keys.left })
      : SIDES.map((side) => t('pseudoKeyOf', { tag: TAGS[side], columns: keys[side] }));
  return [marked('read', t('pseudoMap')), indented(marked('tag', t('pseudoTag'), keyLines), emit)];
}

function shuffle({ summary: { reducers } }: Program, own: { partition?: string; sort?: string; group?: string } = {}) {
  const isShared = reducers > 1;
  return [
    comment(t('pseudoAtMapper')),
    marked('partition', isShared ? (own.partition ?? t('pseudoPartition', { reducers })) : t('pseudoOnePartition')),
    marked('sort', own.sort ?? t(isShared ? 'pseudoSortPartitions' : 'pseudoSort')),
    marked('spill', t('pseudoSpill')),
    comment(t('pseudoAtReducer')),
    marked('fetch', t('pseudoFetch')),
    marked('merge', t('pseudoMerge')),
    marked('group', own.group ?? t('pseudoGroup')),
  ];
}

const buffering = (): Code => [
  comment(t('codeIterator')),
  marked('split', t('pseudoEachValue'), indented(SIDES.map((side) => t('pseudoBuffer', { tag: TAGS[side], side })))),
];

function reducer(program: Program, remark?: Code): Code {
  const matched = {
    pairs: [t('pseudoEachPair'), indented(t('pseudoEmit', { row: 'l, r' }))],
    'left once': t('pseudoEmitEach', { side: 'left', record: 'l', row: 'l' }),
    nothing: t('pseudoDropBoth'),
  }[RULES[program.join.type].matched];
  return [
    marked('receive', t('pseudoReduce')),
    indented(
      buffering(),
      remark,
      marked('keyless', t(nullsMatch(program) ? 'pseudoIfBoth' : 'pseudoIfMatched')),
      indented(marked('matched', matched)),
      t('pseudoElse'),
      indented(SIDES.map((side) => alone(program, side))),
    ),
  ];
}

/** What becomes of one streamed record that has partners. */
function partnered({ join }: Program, side: Side): string {
  const partner = opposite(side);
  return {
    pairs: t('pseudoEmitEach', { side: partner, record: TAGS[partner].toLowerCase(), row: 'l, r' }),
    'left once': t('pseudoEmit', { row: 'l' }),
    nothing: t('pseudoDrop', { record: 'l' }),
  }[RULES[join.type].matched];
}

const paddedRow = ({ join }: Program, side: Side): string =>
  side === 'right' ? 'NULL, r' : RULES[join.type].rightColumns ? 'l, NULL' : 'l';

/** What becomes of one streamed record that has none. */
const single = (program: Program, side: Side): string =>
  RULES[program.join.type].unmatched[side]
    ? t('pseudoEmit', { row: paddedRow(program, side) })
    : t('pseudoDrop', { record: TAGS[side].toLowerCase() });

/** What becomes of a side's buffer when the other is empty. */
const alone = (program: Program, side: Side): Code =>
  marked(
    `${side}Alone`,
    RULES[program.join.type].unmatched[side]
      ? t('pseudoEmitEach', { side, record: TAGS[side].toLowerCase(), row: paddedRow(program, side) })
      : t('pseudoDropAll', { side }),
  );
