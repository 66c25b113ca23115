import type { Resources } from '../engine/runtime/budget';
import { checkPath, isAddress, isInHdfs, readsHdfs } from '../join/inputs/address';
import { inputsOf, type Join } from '../join/description';
import { outputFormatOf, type OutputFormat } from '../join/inputs/formats';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { checkFileTarget, checkFolderTarget, type Target } from '../tables/output/outputFile';
import { overlap } from '../tables/output/overlap';
import { checkOutputFile, checkRejectsFile } from '../tables/output/writers';
import { STANDARD_INPUT } from './pipes';

export const ENGINES = ['local', 'hadoop'] as const;

export interface RunOptions extends Pick<Resources, 'threads' | 'memory' | 'tempDir'> {
  output?: string;
  parts?: string;
  /** Of standard output. */
  format?: OutputFormat;
  quiet?: boolean;
  outputDelimiter?: string;
  force?: boolean;
  maxRows?: number;
  summary?: string;
  rejects?: string;
  html?: string;
  inferTypes?: boolean;
  engine?: (typeof ENGINES)[number];
  exportJob?: string;
  /** Only `cogroup join` has this. */
  reducers?: number;
  /** The join's columns are as they were typed, and not yet looked up. */
  typed?: { select?: string };
}

/** What is written on this machine. */
export type Targets = Record<'output' | 'parts' | 'summary' | 'rejects' | 'html', Target | undefined>;

/** HDFS is reached through Hadoop, so naming it chooses that engine. */
export function usesHadoop(join: Join, { engine, exportJob, output, parts }: RunOptions): boolean {
  const needsHadoop = readsHdfs(join) || isInHdfs(output ?? parts ?? '') || exportJob !== undefined;
  if (needsHadoop && engine === 'local') throw new JoinError(message('cliLocalHasNoHdfs'), { usage: true });
  return needsHadoop || engine === 'hadoop';
}

function checkFormat({ format, output, outputDelimiter }: RunOptions): void {
  if (format && output !== undefined && format !== outputFormatOf(output))
    throw new JoinError(message('cliFormatOfFile'), { usage: true });
  if ((format === 'xlsx' || format === 'parquet') && output === undefined && process.stdout.isTTY)
    throw new JoinError(message('cliFormatNotText', { format }), { usage: true });
  const written = (output === undefined || isInHdfs(output) ? format : outputFormatOf(output)) ?? 'csv';
  if (outputDelimiter !== undefined && written !== 'csv' && written !== 'tsv')
    throw new JoinError(message('cliDelimiterOfText', { format: written }), { usage: true });
}

/** Refuses a bad destination before any work is done. */
export async function checkedTargets(join: Join, options: RunOptions, otherInputs: string[]): Promise<Targets> {
  const joined = inputsOf(join).map(({ path }) => path);
  checkFormat(options);
  const inputs = [...joined.map((input) => (input === '-' ? STANDARD_INPUT : input)), ...otherInputs];
  const results = [options.output, options.parts];
  const files = [
    ...results.map((file) => (isInHdfs(file ?? '') ? undefined : file)),
    options.summary,
    options.rejects,
    options.html,
  ];
  if ([...files, options.exportJob].some((file) => isAddress(file ?? '')))
    throw new JoinError(message('cliNotAFolder'), { usage: true });
  for (const named of [...joined, ...results]) checkPath(named ?? '');
  const [output, parts, summary, rejects, html] = files.map((file) =>
    file === undefined ? undefined : { path: file, replace: options.force ?? false, inputs },
  );
  if (parts && join.order !== 'key') throw new JoinError(message('cliPartsInKeyOrder'), { usage: true });
  const singleFiles = [output, summary, rejects, html].flatMap((target) => target?.path ?? []);
  if (await overlap(singleFiles, parts?.path)) throw new JoinError(message('cliSameOutputs'), { usage: true });
  if (output) await checkOutputFile(output);
  if (parts) await checkFolderTarget(parts);
  if (rejects) await checkRejectsFile(rejects);
  for (const target of [summary, html]) if (target) await checkFileTarget(target);
  return { output, parts, summary, rejects, html };
}
