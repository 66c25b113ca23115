// For the formats in which each file has a header of its own. JSON and Parquet line up their fields as they read them.
import { foldName } from '../../join/columns/columns';
import { commonType, UNTYPED } from '../../join/columns/columnTypes';
import { LIMITS } from '../../join/limits';
import { EXAMPLES_PER_FINDING, JoinError, type Finding } from '../../join/problem';
import { message } from '../../messages';
import type { Reading, ReadOptions, Source, Table } from '../table';
import { arrangedCut } from './arrange';
import { describeTable, sampleRows } from './sample';

/** One table of several, with their columns lined up by name. A column that one of them lacks is NULL in its rows. */
export function stacked(source: Source, tables: Table[]): Table {
  const { columns, places } = linedUp(source, tables);
  const { info, keyProblem } = tables[0]!;
  const types =
    info.types &&
    columns.map((_, column) =>
      tables.map(({ info }, n) => info.types?.[places[n]![column] ?? -1] ?? UNTYPED).reduce(commonType),
    );
  const sampled = tables
    .flatMap(({ sample, sampleParts }, n) => sample.map((row, index) => ({ row, part: sampleParts?.[index], n })))
    .slice(0, sampleRows(columns.length));
  const sample = sampled.map(({ row, n }) => places[n]!.map((place) => row[place ?? -1] ?? null));
  return {
    info: describeTable(source, info.format!, info.form, { columns, hasHeader: info.hasHeader, types, sample }),
    sample,
    sampleParts: sampled.map(({ part }) => part),
    keyProblem: keyProblem?.message.id === 'headerFurtherDown' ? keyProblem : undefined,
    wantsBom: tables.some(({ wantsBom }) => wantsBom),
    read: (options) => readAll(tables, places, options, missingColumns(source, tables, columns, places)),
  };
}

/** For each table, where it has each of the columns. */
type Places = (number | null)[][];

function linedUp({ name, files }: Source, tables: Table[]): { columns: string[]; places: Places } {
  const columns = new Map<string, string>();
  const keyed = tables.map(({ info }) => {
    // Names that differ only in case are one column, unless one file has both.
    const own = new Map<string, number>();
    info.columns.forEach((column, index) =>
      own.set(own.has(foldName(column)) ? `\0${column}` : foldName(column), index),
    );
    const isAlike = info.hasHeader === tables[0]!.info.hasHeader && [...own.keys()].some((key) => columns.has(key));
    if (columns.size > 0 && !isAlike)
      throw new JoinError(message('unlikeParts', { file: info.name, first: files[0]!.name }));
    for (const [key, index] of own) if (!columns.has(key)) columns.set(key, info.columns[index]!);
    if (columns.size > LIMITS.columns)
      throw new JoinError(message('tooManyFields', { file: name, limit: LIMITS.columns }));
    return own;
  });
  return {
    columns: [...columns.values()],
    places: keyed.map((own) => [...columns.keys()].map((key) => own.get(key) ?? null)),
  };
}

function readAll(tables: Table[], places: Places, options: ReadOptions, findings: Finding[]): Reading {
  const readings = tables.map((table, n) =>
    table.read({ ...options, columns: options.columns?.flatMap((column) => places[n]![column] ?? []) }),
  );
  return {
    async *cuts() {
      let bytesBefore = 0;
      for (const [n, reading] of readings.entries()) {
        for await (const cut of reading.cuts()) yield arrangedCut(cut, places[n]!, bytesBefore);
        bytesBefore += tables[n]!.info.bytes;
      }
    },
    report() {
      const reports = readings.map((reading) => reading.report());
      return {
        quote: reports[0]!.quote,
        blankRows: reports.reduce((sum, { blankRows }) => sum + blankRows, 0),
        findings: [...findings, ...fewOfEachKind(reports.flatMap((report) => report.findings))],
      };
    },
  };
}

/** A hundred files would say the same thing a hundred times. The last that is kept counts the rest too. */
function fewOfEachKind(findings: Finding[]): Finding[] {
  return [...new Set(findings.map(({ kind }) => kind))].flatMap((kind) => {
    const all = findings.filter((finding) => finding.kind === kind);
    const rest = all.splice(EXAMPLES_PER_FINDING - 1);
    return rest[0] ? [...all, { ...rest[0], count: rest.reduce((sum, { count }) => sum + count, 0) }] : all;
  });
}

/** A column that was renamed from one file to the next would otherwise split in two unseen. */
function missingColumns({ side }: Source, tables: Table[], columns: string[], places: Places): Finding[] {
  const lacking = places.findIndex((own) => own.includes(null));
  if (lacking < 0) return [];
  const what = message('missingColumns', {
    file: tables[lacking]!.info.name,
    lacked: columns.filter((_, column) => places[lacking]![column] === null),
    columns: columns.filter((_, column) => places.some((own) => own[column] === null)),
  });
  return [{ kind: 'missing-columns', severity: 'warning', side, message: what, count: 0, examples: [] }];
}
