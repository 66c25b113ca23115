import { t } from '../../../messages';
import { RULES } from '../../joinTypes';
import { opposite, type Side } from '../../sides';
import { filterShape } from '../../strategies/strategies';
import { comment, marked, type Code } from '../lines';
import { testedSide, type Program } from '../program';
import { cellsOf, readLines, readMethod, VARIABLE, writeRow } from './records';
import { joinReducer, sendTagged, shuffleDriver, tagMapper, type JavaParts } from './reduceSide';
import { block, ifElse, taskMethod } from './syntax';

export function bloom(program: Program): JavaParts {
  const tested = testedSide(program);
  const smaller = opposite(tested);
  const { bits, hashes } = filterShape(program.summary.sides[smaller].records, program.join.bloomBits);
  return {
    imports: [
      'java.net.URI',
      'java.util.function.Consumer',
      'org.apache.hadoop.util.bloom.*',
      'org.apache.hadoop.util.hash.Hash',
    ],
    members: [
      filterMapper(program, tested),
      joinReducer(program),
      block('static Key bytesOf(String key)', 'return new Key(new Text(key).copyBytes());'),
      readMethod(program, [smaller]),
    ],
    driver: [
      marked(
        'setBits',
        comment(t('javaSetsBits')),
        `BloomFilter filter = new BloomFilter(${bits}, ${hashes}, Hash.MURMUR_HASH);`,
        readLines(
          program,
          smaller,
          `fs.open(${smaller})`,
          `String key = ${smaller}Key(line);`,
          'if (!key.isEmpty()) filter.add(bytesOf(key));',
        ),
      ),
      marked(
        'copy',
        comment(t('javaCache')),
        'Path file = fs.makeQualified(output.suffix(".filter"));',
        block('try (DataOutputStream out = fs.create(file, false))', 'filter.write(out);'),
        'fs.deleteOnExit(file);',
        'job.addCacheFile(new URI(file.toUri() + "#filter"));',
      ),
      shuffleDriver(program),
    ],
  };
}

function filterMapper(program: Program, tested: Side): Code {
  const isKept = RULES[program.join.type].unmatched[tested];
  const ruledOut = isKept
    ? [
        comment(t('javaWritesNow')),
        `String[] ${VARIABLE[tested]} = ${cellsOf(program, tested, 'line')};`,
        writeRow(program, [tested], 'unshuffled'),
      ]
    : comment(t('javaDropsNow'));
  const test = marked(
    'testBits',
    `String key = ${tested}Key(line);`,
    ifElse(
      '!key.isEmpty() && filter.membershipTest(bytesOf(key))',
      [comment(t('javaMayBeFalse')), sendTagged(tested)],
      marked('ruledOut', ruledOut),
    ),
  );
  return tagMapper(program, {
    fields: [
      'private final BloomFilter filter = new BloomFilter();',
      isKept && 'private RecordWriter<Text, NullWritable> unshuffled;',
    ],
    setup: [
      block('try (DataInputStream in = new DataInputStream(new FileInputStream("filter")))', 'filter.readFields(in);'),
      isKept && 'unshuffled = new TextOutputFormat<Text, NullWritable>().getRecordWriter(context);',
    ],
    send: (side) => (side === tested ? test : sendTagged(side)),
    methods: isKept && [
      '@Override',
      taskMethod('protected void cleanup(Context context)', 'unshuffled.close(context);'),
    ],
  });
}
