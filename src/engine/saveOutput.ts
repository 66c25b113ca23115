import { opposite, type ResultOptions } from '../join/description';
import { outputFormatOf, type OutputFormat } from '../join/formats';
import { RULES } from '../join/joinTypes';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { DelimitedEncoder } from '../tables/delimited/encoder';
import { checkFileTarget, writePartFiles, writeWholeFile, type Content, type Target } from '../tables/outputFile';
import type { ResultTable } from '../tables/table';
import { reduce, reduceToCells, resultOutput, type Output } from './reduce';
import { keyOrder } from './rowOrder';
import type { Shuffled } from './runJob';
import type { Task } from './task';

const DELIMITERS = { csv: ',', tsv: '\t' };

/** Imported late, so that delimited text does not pay for the other formats' libraries. */
const WRITERS = {
  json: async () => (await import('../tables/json/writeJson')).writeJson,
  jsonl: async () => (await import('../tables/json/writeJson')).writeJsonLines,
  xlsx: async () => (await import('../tables/xlsx/writeXlsx')).writeXlsx,
  parquet: async () => (await import('../tables/parquet/writeParquet')).writeParquet,
};

export async function checkOutputFile(target: Target): Promise<OutputFormat> {
  const format = outputFormatOf(target.path);
  if (!format) throw new JoinError(message('unwritableFormat', { file: target.path }));
  await checkFileTarget(target);
  return format;
}

/** Writes one file, in the format that its extension names. `delimiter` is for delimited text only. */
export async function saveOutput(
  run: Shuffled,
  output: Output,
  target: Target,
  task: Task,
  delimiter?: string,
): Promise<void> {
  const format = await checkOutputFile(target);
  const content: Content =
    format === 'csv' || format === 'tsv'
      ? reduce(run, output, new DelimitedEncoder(delimiter ?? DELIMITERS[format], run.wantsBom), task)
      : (await WRITERS[format]())(resultTable(run, output, target.path, task));
  await writeWholeFile(target, content);
}

function resultTable(run: Shuffled, output: Output, file: string, task: Task): ResultTable {
  const { order, columns, header } = output;
  let rowCount = 0;
  for (let stretch = 0; stretch < order.stretches; stretch++) rowCount += order.length(stretch);
  const jsonColumns = columns.map(({ side, index, twin }) => {
    const twinIsJson = twin === undefined || run.jsonColumns[opposite(side)][twin];
    return !!(run.jsonColumns[side][index] && twinIsJson);
  });
  const names = columns.map(({ name }) => name);
  return { file, names, header, jsonColumns, rowCount, batches: () => reduceToCells(run, output, task) };
}

/** Writes each reducer's rows to a file of its own. They are in key order, whatever `options.order` says. */
export async function saveParts(
  run: Shuffled,
  options: ResultOptions,
  target: Target,
  task: Task,
  { delimiter = ',', maxRows }: { delimiter?: string; maxRows?: number } = {},
): Promise<void> {
  const { columns } = resultOutput(run, { ...options, order: 'key' }, maxRows);
  const encoder = new DelimitedEncoder(delimiter, false);
  const parts = Array.from({ length: run.groups.reducers }, (_, reducer) => {
    const order = keyOrder(run.groups, RULES[options.type], run.groups.ofReducer(reducer));
    return reduce(run, { order, columns, header: false }, encoder, task);
  });
  await writePartFiles(target, parts);
}

/** Writes the rows that were set aside as CSV: each one's file, its line, and its text as it stood. */
export async function saveRejects({ rejects, wantsBom }: Shuffled, target: Target): Promise<void> {
  const encoder = new DelimitedEncoder(',', wantsBom);
  encoder.addRow(['file', 'line', 'row']);
  for (const { file, line, text } of rejects) encoder.addRow([file, String(line), text]);
  await writeWholeFile(target, encoder.take());
}
