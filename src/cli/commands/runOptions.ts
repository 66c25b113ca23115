import { Option, type Command } from 'commander';
import type { Join } from '../../join/description';
import { OUTPUT_FORMATS } from '../../join/inputs/formats';
import * as parse from './arguments';
import { ENGINES, type RunOptions } from '../options';
import { runJoin } from '../runJoin';

/** Where the result goes, and what the run may use. */
export function addRunOptions(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .option(
      '-o, --output <file>',
      'write .csv, .tsv, .json, .jsonl, .xlsx, .parquet or an hdfs:// folder (default, or -: CSV on standard output)',
    )
    .addOption(
      new Option('--parts <dir>', 'write one file for each task that makes rows, as Hadoop does')
        .argParser(parse.outputPath)
        .conflicts('output'),
    )
    .addOption(
      new Option('--format <format>', 'the format of standard output').choices(OUTPUT_FORMATS).conflicts('parts'),
    )
    .option('--output-delimiter <char>', 'a character, or tab', parse.outputDelimiter)
    .option('--infer-types', 'in Parquet and JSON, give columns from delimited text the types that their values show')
    .option('--force', 'replace an existing file, or a folder of part files')
    .option('--max-rows <n>', 'refuse a result with more rows than this', parse.wholeNumber(0))
    .option('--rejects <file>', 'set rows with too many cells aside in this file, and go on', parse.outputPath)
    .option('--html <file>', 'write the animation as one page that works offline', parse.outputPath)
    .option('--summary <file>', 'write row counts, counters and findings as JSON', parse.outputPath)
    .option('-q, --quiet', 'print nothing but warnings and errors')
    .optionsGroup('Hadoop:')
    .addOption(
      new Option('--engine <engine>', 'where the join runs (default: local, unless it names hdfs://)').choices(ENGINES),
    )
    .addOption(
      new Option('--export-job <dir>', 'write the Java job as a Maven project, and run nothing').conflicts([
        'output',
        'parts',
        'format',
        'summary',
        'maxRows',
      ]),
    )
    .optionsGroup('Resources of the local engine:')
    .option('--threads <n>', 'the most threads that work at once (default: one for each core)', parse.wholeNumber(1))
    .option('--memory <size>', 'the memory to work in, before spilling to disk (default: 512M)', parse.byteCount)
    .option('--temp-dir <dir>', 'where to spill (default: the system’s temporary folder)');
}

export function start(join: Join, options: RunOptions, signal: AbortSignal, alsoRead?: string[]): Promise<void> {
  const { output, inferTypes = join.inferTypes, ...rest } = options;
  return runJoin({ ...join, inferTypes }, { ...rest, output: output === '-' ? undefined : output }, signal, alsoRead);
}
