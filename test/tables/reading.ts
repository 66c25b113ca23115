import { newJoin, type Input } from '../../src/join/description';
import type { Cell } from '../../src/join/keys/keys';
import { JoinError, type Problem } from '../../src/join/problem';
import { openTables } from '../../src/tables/openTables';
import { BatchReader } from '../../src/kernel/batch';
import { openSplit } from '../../src/tables/formats/splitReaders';
import { settled, type Split } from '../../src/tables/split';
import type { Reject, Table } from '../../src/tables/table';
import { scratch, type Files } from './scratch';

async function recordsOf(split: Split) {
  const records: { cells: Cell[]; line: number }[] = [];
  const batches = await openSplit(split);
  for (const batch of batches) {
    for (const reader = new BatchReader(batch); reader.nextRecord();)
      records.push({ cells: reader.cells(), line: reader.line });
  }
  return { records, notes: batches.notes };
}

export async function readAll(table: Table, splitBytes = 1 << 20, setAside = false) {
  const rows: Cell[][] = [];
  const lines: (number | undefined)[] = [];
  const parts: (string | undefined)[] = [];
  const rejects: Reject[] = [];
  const onReject = setAside ? (reject: Reject) => rejects.push(reject) : undefined;
  const reading = table.read({ splitBytes, borrow: (bytes) => new Uint8Array(bytes), onReject });
  for await (const cut of reading.cuts()) {
    const { records, linesBefore } = await settled(cut, await recordsOf(cut.split), recordsOf);
    for (const { cells, line } of records) {
      rows.push(cells);
      lines.push(line === 0 ? undefined : linesBefore + line);
      parts.push(cut.split.part);
    }
  }
  return {
    ...table.info,
    ...reading.report(),
    rejects,
    rows,
    lines,
    parts,
    keyProblem: table.keyProblem,
    layout: table.layout,
  };
}

export interface Reading extends Omit<Input, 'path'> {
  /** The key's column on this side. */
  on?: string;
  /** The text of the file that it is joined with. */
  other?: string;
  setAside?: boolean;
}

export async function readPath(path: string, { on, other = 'k,v\n0,0\n', setAside, ...input }: Reading = {}) {
  const job = { ...newJoin({ ...input, path }, { path: 'other.csv' }), on: on ? [{ left: on, right: '1' }] : [] };
  const { left } = await openTables(job, { 'other.csv': other });
  return readAll(left, undefined, setAside);
}

/** Reads the first of these files, or the folder that it is in. */
export function read(files: Files, reading?: Reading) {
  return readPath(scratch(files)(Object.keys(files)[0]!.split('/')[0]), reading);
}

export async function problemFrom(work: Promise<unknown>): Promise<Problem & { id: string; text: string }> {
  const error = await work.then(
    () => new Error('It was not refused.'),
    (reason: unknown) => reason,
  );
  if (!(error instanceof JoinError)) throw error;
  return { ...error.problem, id: error.problem.message.id, text: error.message };
}
