import { t } from '../../../messages';
import { SIDES } from '../../sides';
import { HOT, saltCount } from '../../strategies/strategies';
import { comment, indented, marked, type Code } from '../lines';
import type { Program } from '../program';
import { readLines, readMethod } from './records';
import { joinReducer, shuffleDriver, tagMapper, TAGS, type JavaParts } from './reduceSide';
import { block, taskMethod } from './syntax';

export function salted(program: Program): JavaParts {
  const { summary, join } = program;
  return {
    imports: ['java.util.function.Consumer'],
    members: [
      `static final int SALTS = ${saltCount(summary.reducers, join.salt)};`,
      tagMapper(program, {
        fields: ['private MapWritable hot;', 'private final Map<String, Integer> turns = new HashMap<>();'],
        setup: 'hot = DefaultStringifier.load(context.getConfiguration(), "hot", MapWritable.class);',
        send: (side) => marked('tag', `send(${side}Key(line), ${TAGS[side]}, line, context);`),
        methods: sendMethod(),
      }),
      joinReducer(program, {
        hasKey: `key.toString().lastIndexOf('#') > 0`,
        guard: (side) => `!areCopies(${TAGS[side]}, key)`,
      }),
      join.type !== 'inner' && [
        comment(t('codeCopiesOnlyPair')),
        block(
          'static boolean areCopies(String tag, Text key)',
          'return key.toString().matches("(?s).*#" + tag + "[1-9]\\\\d*");',
        ),
      ],
      readMethod(program, SIDES),
    ],
    driver: [findHotKeys(program), shuffleDriver(program)],
  };
}

const sendMethod = (): Code => [
  comment(t('javaSaltedKey')),
  taskMethod(
    'private void send(String key, String tag, String line, Context context)',
    'Text value = new Text(tag + line);',
    'String copied = Objects.toString(hot.get(new Text(key)), "");',
    marked('replicate', 'if (copied.equals(tag)) {'),
    indented(
      marked(
        'replicate',
        comment(t('javaReplicates')),
        'for (int salt = 0; salt < SALTS; salt++)',
        indented('context.write(new Text(key + "#" + copied + salt), value);'),
      ),
    ),
    marked('deal', '} else if (!copied.isEmpty() || key.isEmpty()) {'),
    indented(
      marked(
        'deal',
        comment(t('javaDeals')),
        'int salt = (turns.merge(key, 1, Integer::sum) - 1) % SALTS;',
        'context.write(new Text(key + "#" + copied + salt), value);',
      ),
    ),
    '} else {',
    indented('context.write(new Text(key + "#0"), value);'),
    '}',
  ),
];

const findHotKeys = (program: Program): Code =>
  marked(
    'count',
    comment(t('javaCounts')),
    'Map<String, long[]> counts = new HashMap<>();',
    SIDES.map((side, n) =>
      readLines(
        program,
        side,
        `fs.open(${side})`,
        `counts.computeIfAbsent(${side}Key(line), key -> new long[2])[${n}]++;`,
      ),
    ),
    'long total = counts.values().stream().mapToLong(n -> n[0] + n[1]).sum();',
    'counts.remove("");',
    comment(t('javaHotKeys')),
    'MapWritable hot = new MapWritable();',
    'counts.forEach((key, n) -> {',
    indented(
      `if (n[0] + n[1] > total / ${program.summary.reducers / HOT.shareOfReducer} && Math.max(n[0], n[1]) >= ${HOT.leastDealt})`,
      indented('hot.put(new Text(key), new Text(n[0] >= n[1] ? "R" : "L"));'),
    ),
    '});',
    'DefaultStringifier.store(conf, hot, "hot");',
  );
