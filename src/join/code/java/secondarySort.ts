import { t } from '../../../messages';
import { RULES } from '../../joinTypes';
import { comment, indented, marked, type Code } from '../lines';
import type { Program } from '../program';
import { cellsOf, writeAlone, writeBuffer, writeMatches, emptyKeyRule } from './records';
import { reducerClass, shuffleDriver, tagMapper, TAGS, type JavaParts } from './reduceSide';
import { block, ifElse } from './syntax';

const ORDER = { right: 0, left: 1 };

export const secondarySort = (program: Program): JavaParts => ({
  members: [
    tagMapper(program, {
      send: (side) =>
        marked('tag', `context.write(sortKey(${side}Key(line), ${ORDER[side]}), new Text(${TAGS[side]} + line));`),
    }),
    streamingReducer(program),
    marked(
      'sort',
      comment(t('javaSortKey')),
      block('static Text sortKey(String key, int order)', 'return new Text(key + "\\0" + order);'),
    ),
    block(
      'static Text joinKey(Object sortKey)',
      'String text = sortKey.toString();',
      'return new Text(text.substring(0, text.length() - 2));',
    ),
    block(
      'public static class KeyPartitioner extends Partitioner<Text, Text>',
      '@Override',
      block(
        'public int getPartition(Text key, Text value, int reducers)',
        marked('partition', 'return (joinKey(key).hashCode() & Integer.MAX_VALUE) % reducers;'),
      ),
    ),
    block(
      'public static class KeyGrouper extends WritableComparator',
      block('public KeyGrouper()', 'super(Text.class, true);'),
      '',
      '@Override',
      block(
        'public int compare(WritableComparable a, WritableComparable b)',
        marked('group', 'return joinKey(a).compareTo(joinKey(b));'),
      ),
    ),
  ],
  driver: shuffleDriver(program, {
    partition: 'job.setPartitionerClass(KeyPartitioner.class);',
    group: 'job.setGroupingComparatorClass(KeyGrouper.class);',
  }),
});

function streamingReducer(program: Program): Code {
  const keepsRight = RULES[program.join.type].unmatched.right;
  const rightAlone = writeBuffer(program, 'right', 'alone');
  return reducerClass(
    comment(t('javaRightFirst')),
    'List<String[]> rights = new ArrayList<>();',
    marked('keyless', emptyKeyRule(program), 'boolean hasKey = joinKey(key).getLength() > 0;'),
    keepsRight && 'boolean sawLeft = false;',
    block(
      'for (Text value : values)',
      'String line = value.toString().substring(1);',
      marked(
        'split',
        block(`if (value.charAt(0) == 'R')`, `rights.add(${cellsOf(program, 'right', 'line')});`, 'continue;'),
      ),
      marked('stream', `String[] l = ${cellsOf(program, 'left', 'line')};`, keepsRight && 'sawLeft = true;'),
      ifElse('hasKey && !rights.isEmpty()', writeMatches(program, 'left'), writeAlone(program, 'left')),
    ),
    keepsRight ? ['if (!hasKey || !sawLeft)', indented(rightAlone)] : rightAlone,
  );
}
