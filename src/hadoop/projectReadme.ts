import { formatDatabase, isInDatabase, parseDatabase } from '../join/inputs/databaseAddress';
import { resultColumns } from '../join/columns/columns';
import { inputsOf } from '../join/description';
import { strategyOf, type Strategy } from '../join/strategies/strategies';
import { exactly } from '../messages/format';
import type { HadoopChain } from './chain';
import type { ProjectLayout } from './projectLayout';

const STRATEGIES: Record<Strategy, { name: string; classes: string; job: string }> = {
  'reduce-side': {
    name: 'reduce-side',
    classes: '`ReduceSideJoin`, `JoinMapper`, `TaggedKey`, `JoinReducer`',
    job: 'Tag each record, bring a key’s right records to its reducer first, and stream the left ones past them.',
  },
  'map-side': {
    name: 'map-side',
    classes: '`MapSideJoin`, `HeldTable`',
    job: 'Give one input to every mapper through the distributed cache. There are no reducers.',
  },
  bloom: {
    name: 'Bloom-filtered',
    classes: '`BloomJoin`, `KeyCensus`, `KeyFilter`',
    job: 'A first job lists the smaller input’s keys. A filter of them keeps records out of the reduce-side join’s shuffle.',
  },
  salted: {
    name: 'salted',
    classes: '`SaltedJoin`, `KeyCensus`',
    job: 'A first job finds the hot keys. The reduce-side join then deals each over several reducers.',
  },
};

/** The user's text as Markdown that shows it and does nothing else. */
const plain = (text: string): string => exactly(text).replace(/[\\`*[\]<>&|~$#:]|\b_|_\b/g, '\\$&');

/** Escaped as an address, it holds nothing that a shell acts on within single quotes. */
const quotedAddress = (address: string): string => `'${formatDatabase(parseDatabase(address)).replaceAll("'", '%27')}'`;

function commandsFor({ join, inputs, steps }: HadoopChain, layout: ProjectLayout): string[] {
  const addresses = inputsOf(join).map(({ path }) => path);
  const toPut = [...inputs.keys()].filter((n) => !inputs[n]!.info.isInPlace);
  const toImport = toPut.filter((n) => isInDatabase(addresses[n]!));
  const between = [...steps.keys()].slice(0, -1).map((step) => layout.result(step));
  return [
    'mvn package',
    ...(toImport.length > 0 && toImport.length === toPut.length ? ['mkdir data'] : []),
    ...toImport.map((n) => `cogroup import ${quotedAddress(addresses[n]!)} --target-dir ${layout.data(n)}`),
    ...(toPut.length > 0 ? [`hadoop fs -mkdir -p ${layout.hdfsFolder}`] : []),
    ...toPut.map((n) => `hadoop fs -put ${layout.data(n)} ${layout.inputInHdfs(n)}`),
    ...steps.map((_, step) => `yarn jar target/join.jar ${layout.settings(step)} ${layout.result(step)}`),
    ...(between.length > 0 ? [`hadoop fs -rm -r ${between.join(' ')}`] : []),
    `hadoop fs -cat '${layout.result(steps.length - 1)}/part-*'`,
  ];
}

export function projectReadme(chain: HadoopChain, layout: ProjectLayout): string {
  const { steps } = chain;
  const last = steps.at(-1)!;
  const used = [...new Set(steps.map(({ join }) => strategyOf(join)))].map((strategy) => STRATEGIES[strategy]);
  const kinds = used.map(({ name }) => name).join(' and ');
  const columns = resultColumns(last, last.join).map(({ name }) => plain(name));
  const settings = steps.map((_, step) => `\`${layout.settings(step)}\``);
  return `# The ${last.join.type} join of ${plain(last.tables.left.name)} and ${plain(last.tables.right.name)}

${steps.length === 1 ? `A ${kinds} join` : `A chain of ${kinds} joins`} for Hadoop 3, exported from Cogroup. It needs Maven, a JDK and a Hadoop client.

## Run it

\`\`\`sh
${commandsFor(chain, layout).join('\n')}
\`\`\`

\`yarn\` is Hadoop's, in \`$HADOOP_HOME/bin\`. If yours is the JavaScript package manager, use \`hadoop jar\` instead. Hadoop refuses a result folder that already exists.

The result has one file for each task that writes rows, with no header. Its columns are: ${columns.join(', ')}.

## What is here

| File | Job |
| --- | --- |
| ${settings.join(', ')} | A join's type, strategy, reducers, inputs, key and result. Columns count from 1. |
| \`data/\` | The inputs that are not in HDFS yet, as CSV in which a bare \`\\N\` is a NULL. Git ignores it. |
| \`JoinJob\` | Starts the strategy. Start reading here, in \`src/main/java/cogroup\`. |
${used.map(({ classes, job }) => `| ${classes} | ${job} |`).join('\n')}
| \`JoinType\`, \`ResultWriter\` | Decide which rows are written. |
| \`KeyRules\`, \`KeyPart\`, \`Loose\`, \`DateColumn\` | Decide when two keys are the same. |
| The rest | Read and write delimited text, or serve the other strategies. |
`;
}
