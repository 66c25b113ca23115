import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';

/** What Hadoop 3.4.2's `Text` and `HashPartitioner` make of some keys, in its sort order. */
export const HADOOP_FIGURES = parse<Record<string, string>>(
  readFileSync(new URL('hadoop-partitions.tsv', import.meta.url)),
  {
    delimiter: '\t',
    columns: true,
  },
);
export const REDUCER_COUNTS = [2, 3, 4, 7];
