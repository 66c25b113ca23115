import { t } from '../../../messages';
import { opposite } from '../../sides';
import { heldSide } from '../../strategies/strategies';
import { comment, marked, paragraphs } from '../lines';
import { nullsMatch, type Program } from '../program';
import { cellsOf, hasHeaderLine, readLines, readMethod, VARIABLE, writeAlone, writeMatches } from './records';
import { mapMethod, type JavaParts } from './reduceSide';
import { block, ifElse } from './syntax';

export function mapSide(program: Program): JavaParts {
  const held = heldSide(program.join.type);
  const streamed = opposite(held);
  const setup = marked(
    'hold',
    comment(t('javaHolds')),
    readLines(
      program,
      held,
      'new FileInputStream("held")',
      `held.computeIfAbsent(${held}Key(line), key -> new ArrayList<>()).add(${cellsOf(program, held, 'line')});`,
    ),
    !nullsMatch(program) && `held.remove(""); ${comment(t('javaEmptyKeyRule'))}`,
  );
  const mapper = paragraphs(
    'private final Map<String, List<String[]>> held = new HashMap<>();',
    ['@Override', block('protected void setup(Context context) throws IOException', setup)],
    mapMethod(
      hasHeaderLine(program.summary.tables[streamed]),
      marked('read', `String[] ${VARIABLE[streamed]} = ${cellsOf(program, streamed, 'line')};`),
      marked('probe', `List<String[]> ${held}s = held.get(${streamed}Key(line));`),
      ifElse(`${held}s != null`, writeMatches(program, streamed), writeAlone(program, streamed)),
    ),
  );
  return {
    imports: ['java.net.URI', 'java.util.function.Consumer'],
    members: [
      block('public static class JoinMapper extends Mapper<LongWritable, Text, Text, NullWritable>', mapper),
      readMethod(program, [held]),
    ],
    driver: [
      marked('copy', comment(t('javaCache')), `job.addCacheFile(new URI(${held}.toUri() + "#held"));`),
      marked('splits', `FileInputFormat.addInputPath(job, ${streamed});`, 'job.setMapperClass(JoinMapper.class);'),
      comment(t('codeNoReducers')),
      'job.setNumReduceTasks(0);',
    ],
  };
}
