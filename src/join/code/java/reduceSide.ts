import { t } from '../../../messages';
import { both, SIDES, type Side } from '../../sides';
import { comment, indented, marked, paragraphs, type Code } from '../lines';
import type { Program } from '../program';
import { cellsOf, hasHeaderLine, writeBuffer, emptyKeyRule } from './records';
import { block, ifElse, taskHead, taskMethod } from './syntax';

/** What a pattern puts into the class `Join`. */
export interface JavaParts {
  imports?: string[];
  /** Its tasks, and then whatever helps them. */
  members: Code[];
  /** The middle of `main`, where `job`, `conf`, `fs`, `left` and `right` are at hand. */
  driver: Code;
}

export const TAGS = { left: '"L"', right: '"R"' };
const FLAGS = { left: 'isLeft', right: 'isRight' };

export const reduceSide = (program: Program): JavaParts => ({
  members: [tagMapper(program), joinReducer(program)],
  driver: shuffleDriver(program),
});

export const sendTagged = (side: Side): Code =>
  marked('tag', `context.write(new Text(${side}Key(line)), new Text(${TAGS[side]} + line));`);

export const mapMethod = (skipsHeader: boolean, ...body: Code[]): Code => [
  '@Override',
  marked('read', taskHead('protected void map(LongWritable offset, Text value, Context context)')),
  indented(
    marked('read', 'String line = value.toString();'),
    skipsHeader
      ? `if (offset.get() == 0 || line.isEmpty()) return; ${comment(t('javaHeader'))}`
      : 'if (line.isEmpty()) return;',
    body,
  ),
  '}',
];

interface MapperParts {
  fields?: Code;
  setup?: Code;
  /** What it does with a `line` of one side. */
  send?: (side: Side) => Code;
  methods?: Code;
}

/** One mapper for both inputs. MultipleInputs would give each its own, but cannot take one file twice. */
export function tagMapper({ summary }: Program, { fields, setup, send = sendTagged, methods }: MapperParts = {}): Code {
  const headers = both((side) => hasHeaderLine(summary.tables[side]));
  const bothHaveHeaders = headers.left && headers.right;
  const condition = (side: Side): string =>
    headers[side] && !bothHaveHeaders ? `${FLAGS[side]} && offset.get() > 0` : FLAGS[side];
  return block(
    'public static class TagMapper extends Mapper<LongWritable, Text, Text, Text>',
    paragraphs(
      ['private boolean isLeft, isRight;', fields],
      [
        '@Override',
        taskMethod(
          'protected void setup(Context context)',
          marked(
            'splits',
            comment(t('javaSplitKnowsFile')),
            'String file = ((FileSplit) context.getInputSplit()).getPath() + "/";',
            SIDES.map((side) => `${FLAGS[side]} = file.startsWith(context.getConfiguration().get("${side}"));`),
          ),
          setup,
        ),
      ],
      mapMethod(
        bothHaveHeaders,
        SIDES.map((side) => block(`if (${condition(side)})`, send(side))),
      ),
      methods,
    ),
  );
}

export const reducerClass = (...body: Code[]): Code =>
  block(
    'public static class JoinReducer extends Reducer<Text, Text, Text, NullWritable>',
    '@Override',
    marked('receive', taskHead('protected void reduce(Text key, Iterable<Text> values, Context context)')),
    indented(body),
    '}',
  );

interface ReducerParts {
  hasKey?: string;
  /** When a side's records may be written other than in pairs. */
  guard?: (side: Side) => string;
}

export function joinReducer(program: Program, { hasKey = 'key.getLength() > 0', guard }: ReducerParts = {}): Code {
  const buffer = (side: Side): string => `${side}s.add(${cellsOf(program, side, 'line')});`;
  return reducerClass(
    comment(t('codeIterator')),
    marked(
      'split',
      'List<String[]> lefts = new ArrayList<>(), rights = new ArrayList<>();',
      block(
        'for (Text value : values)',
        'String line = value.toString().substring(1);',
        `if (value.charAt(0) == 'L') ${buffer('left')}`,
        `else ${buffer('right')}`,
      ),
    ),
    marked('keyless', emptyKeyRule(program)),
    ifElse(
      `${hasKey} && !lefts.isEmpty() && !rights.isEmpty()`,
      writeBuffer(program, 'left', 'matched', guard?.('left')),
      SIDES.map((side) => writeBuffer(program, side, 'alone', guard?.(side))),
    ),
  );
}

export function shuffleDriver({ summary: { reducers } }: Program, own: { partition?: Code; group?: Code } = {}): Code {
  return [
    SIDES.map((side) => `conf.set("${side}", ${side} + "/");`),
    'FileInputFormat.addInputPath(job, left);',
    'if (!right.equals(left)) FileInputFormat.addInputPath(job, right);',
    'job.setMapperClass(TagMapper.class);',
    marked(
      'partition',
      comment(t(reducers > 1 ? 'javaPartitions' : 'javaOnePartition')),
      own.partition,
      `job.setNumReduceTasks(${reducers});`,
    ),
    marked('sort', comment(t('javaSorts')), 'job.setMapOutputKeyClass(Text.class);'),
    marked('spill', comment(t('javaSpills')), 'job.setMapOutputValueClass(Text.class);'),
    marked('fetch', comment(t('javaFetches'))),
    marked('merge', comment(t('javaMerges'))),
    marked('group', comment(t('javaGroups')), own.group, 'job.setReducerClass(JoinReducer.class);'),
  ];
}
