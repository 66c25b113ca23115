// The join as courses teach it, which is what the animation follows. The job that Cogroup submits is in src/hadoop.
import { SIDES } from '../../sides';
import { comment, linesOf, paragraphs, type Code, type CodeLine } from '../lines';
import { patternOf, type Pattern, type Program } from '../program';
import { bloom } from './bloom';
import { mapSide } from './mapSide';
import { caveats, recordHelpers } from './records';
import { reduceSide, type JavaParts } from './reduceSide';
import { salted } from './salted';
import { secondarySort } from './secondarySort';
import { block } from './syntax';

const PATTERNS: Record<Pattern, (program: Program) => JavaParts> = {
  'reduce-side': reduceSide,
  'secondary-sort': secondarySort,
  'map-side': mapSide,
  bloom,
  salted,
};

const IMPORTS = [
  'java.io.*',
  'java.util.*',
  'org.apache.hadoop.conf.Configuration',
  'org.apache.hadoop.fs.FileSystem',
  'org.apache.hadoop.fs.Path',
  'org.apache.hadoop.io.*',
  'org.apache.hadoop.mapreduce.*',
  'org.apache.hadoop.mapreduce.lib.input.*',
  'org.apache.hadoop.mapreduce.lib.output.*',
];

export function textbookJava(program: Program): CodeLine[] {
  const pattern = patternOf(program);
  const { imports = [], members, driver } = PATTERNS[pattern](program);
  return linesOf(
    paragraphs(
      [
        comment('hadoop jar join.jar Join LEFT RIGHT OUTPUT'),
        caveats(program, pattern !== 'reduce-side' && pattern !== 'secondary-sort'),
      ],
      [...IMPORTS, ...imports].sort().map((name) => `import ${name};`),
      block(
        'public class Join',
        paragraphs('static final String NULL = "\\\\N";', ...members, recordHelpers(program), main(driver)),
      ),
    ),
  );
}

const main = (driver: Code): Code =>
  block(
    'public static void main(String[] args) throws Exception',
    'Job job = Job.getInstance();',
    'job.setJarByClass(Join.class);',
    'Configuration conf = job.getConfiguration();',
    'FileSystem fs = FileSystem.get(conf);',
    SIDES.map((side, n) => `Path ${side} = fs.makeQualified(new Path(args[${n}]));`),
    'Path output = new Path(args[2]);',
    driver,
    'FileOutputFormat.setOutputPath(job, output);',
    'if (!job.waitForCompletion(true)) System.exit(1);',
  );
