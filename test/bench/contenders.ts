import { spawnSync } from 'node:child_process';
import path from 'node:path';
import type { Both } from '../../src/join/description';
import type { Workload } from './workloads';

export const CLI = path.join(import.meta.dirname, '../../dist/cli.js');

export interface Contest extends Pick<Workload, 'key' | 'type'>, Both<string> {
  name: string;
  /** Each side's column names. */
  columns: Both<string[]>;
  /** Some cell holds a line break. */
  multiline: boolean;
  threads: number;
  output: string;
  /** How many each contender has in a round, if more than one. */
  turns?: number;
}

/** A command that writes the join as CSV with a header, or why there is none. */
export type Contender = (contest: Contest) => string[] | { absent: string };

const has = (program: string, says: RegExp): boolean =>
  says.test(spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout ?? '');

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const resultColumns = ({ columns, key }: Contest): string[] => [
  ...columns.left,
  ...columns.right.filter((name) => name !== key),
];

export const cogroup: Contender = ({ left, right, key, type, threads, output }) => [
  ...[process.execPath, CLI, 'join', left, right],
  ...['--on', key, '--type', type, '--threads', String(threads), '-o', output],
];

/** It is not asked to sort its rows, though Cogroup's are sorted. */
export const duckdb: Contender = ({ left, right, key, type, threads, output }) => {
  const read = (file: string): string => `read_csv(${sqlText(file)}, header = true, all_varchar = true)`;
  const sql = `COPY (SELECT * FROM ${read(left)} l ${type} JOIN ${read(right)} r USING (${key})) TO ${sqlText(output)}`;
  return [process.execPath, path.join(import.meta.dirname, 'duckdb.js'), String(threads), sql];
};

const sortAndJoin: Contender = (contest) => {
  const { left, right, key, type, columns, threads, output } = contest;
  if (contest.multiline) return { absent: 'cannot read quoted cells' };
  if (!has('join', /GNU/)) return { absent: 'not installed' };
  const [leftKey, rightKey] = [columns.left, columns.right].map((names) => names.indexOf(key) + 1);
  const fields = resultColumns(contest).map((name, index) =>
    name === key ? 0 : index < columns.left.length ? `1.${index + 1}` : `2.${columns.right.indexOf(name) + 1}`,
  );
  const sorted = (file: string, field?: number): string =>
    `<(head -n 1 "${file}"; tail -n +2 "${file}" | sort -s -t, -k${field},${field} -S 512M --parallel=${threads})`;
  const unpaired = { inner: '', left: '-a 1', full: '-a 1 -a 2' }[type];
  const join = `join --header -t, -1 ${leftKey} -2 ${rightKey} ${unpaired} -o ${fields.join()}`;
  const script = `export LC_ALL=C; ${join} ${sorted('$1', leftKey)} ${sorted('$2', rightKey)} > "$3"`;
  return ['bash', '-c', script, 'bash', left, right, output];
};

/** Miller holds its "left" file in memory, so that is given the smaller one. */
const miller: Contender = (contest) => {
  const { left, right, key, type, threads, output } = contest;
  if (!has('mlr', /mlr/)) return { absent: 'not installed' };
  const unpaired = { inner: [], left: ['--ur'], full: ['--ul', '--ur'] }[type];
  const join = ['join', ...unpaired, '-j', key, '-f', right];
  const fill = ['then', 'template', '--fill-with', '', '-f', resultColumns(contest).join()];
  const script = `out=$1; shift; GOMAXPROCS=${threads} exec mlr --csv --infer-none "$@" > "$out"`;
  return ['bash', '-c', script, 'bash', output, ...join, ...fill, left];
};

export const CONTENDERS = { Cogroup: cogroup, DuckDB: duckdb, 'sort + join': sortAndJoin, Miller: miller };
