import path from 'node:path';
import { checkPath, inputName, shownName } from '../join/inputs/address';
import { inStep, shortName, stepsOf } from '../join/chain';
import { isInDatabase, parseTable } from '../join/inputs/databaseAddress';
import { inputsOf, type Input, type Job, type KeyPart, type UnsavedTexts } from '../join/description';
import type { Both } from '../join/sides';
import { agreeOnBinaryKeys } from './binaryKeys';
import { serverOf, type Server } from './servers/server';
import type { ReadSplits } from './split';
import { textSource } from './storage/byteSource';
import { globOf } from './storage/globs';
import { storedBytes, storedOnDisk, unpacked } from './storage/inputFiles';
import { listFiles } from './storage/listing';
import { openFiles } from './formats/openFiles';
import type { Draft, Source, Table } from './table';

export interface Access {
  signal?: AbortSignal;
  /** Needed for an input that is an address. */
  servers?: Server[];
  /** Lets a format that must see every record to know its columns share that work. */
  readSplits?: ReadSplits;
}

/** Opens the two inputs of a join that is no chain. */
export async function openTables(job: Job, unsaved: UnsavedTexts = {}, access: Access = {}): Promise<Both<Table>> {
  const [left, right] = await openInputs(job, unsaved, access);
  return { left: left!, right: right! };
}

/** Opens all the inputs together, because each is evidence for whether the one that it is joined with has a header. */
export async function openInputs(job: Job, unsaved: UnsavedTexts = {}, access: Access = {}): Promise<Table[]> {
  const inputs = inputsOf(job);
  const steps = stepsOf(job);
  for (const input of inputs) checkPath(input.path);
  const names = displayNames(inputs);
  const chosenRefs = [...(job.chosenRefs ?? []), ...steps.slice(1).flatMap(({ on }) => on.map(({ left }) => left))];
  const drafts: Draft[] = [];
  for (const [n, input] of inputs.entries()) {
    const [side, step] = n === 0 ? (['left', 0] as const) : (['right', n - 1] as const);
    const keyRefs = steps[step]!.on.map((part) => part[side]);
    const request = { side, name: names[n]!, input, keyRefs, chosenRefs, readSplits: access.readSplits };
    drafts.push(await inStep(job, step, () => openDraft(request, unsaved, access)));
  }

  const tables: Table[] = [];
  for (const [n, draft] of drafts.entries()) {
    const step = Math.max(0, n - 1);
    const { on } = steps[step]!;
    const partner = n === 0 ? 1 : holderOfKey(tables, on);
    const isSameAsOther = isSameTable(inputs[n]!, inputs[partner]!);
    await inStep(job, step, async () => {
      const table = draft.finish(() => (isSameAsOther ? [] : drafts[partner]!.rows));
      table.info.alias ??= shortName(inputs[n]!);
      tables.push(Object.assign(table, { isSameAsOther }));
      if (n > 0) await agreeOnBinaryKeys({ left: tables[partner]!, right: table }, on);
    });
  }
  return tables;
}

/** Of the inputs before a step, the one whose columns its key names. Failing that, the first. */
const holderOfKey = (earlier: Table[], on: KeyPart[]): number =>
  Math.max(
    0,
    earlier.findIndex(({ info }) => on.some((part) => info.columns.includes(part.left))),
  );

const isSameTable = (a: Input, b: Input): boolean =>
  path.resolve(a.path) === path.resolve(b.path) && a.sheet === b.sheet && a.table === b.table;

/** About how large the inputs are, without opening them. */
export async function inputBytes(job: Job, unsaved: UnsavedTexts = {}, servers?: Server[]): Promise<number> {
  const sizeOf = async ({ path }: Input): Promise<number> => {
    const server = serverOf(path, servers);
    if (server) return server.bytesOf(path);
    return Object.hasOwn(unsaved, path) ? unsaved[path]!.length : storedBytes(path);
  };
  let bytes = 0;
  for (const [n, input] of inputsOf(job).entries()) bytes += await inStep(job, Math.max(0, n - 1), () => sizeOf(input));
  return bytes;
}

async function openDraft(request: Omit<Source, 'files'>, unsaved: UnsavedTexts, access: Access): Promise<Draft> {
  const { name, input } = request;
  const server = serverOf(input.path, access.servers);
  if (server) return server.open(request);
  if (Object.hasOwn(unsaved, input.path))
    return openFiles({ ...request, files: [textSource(name, unsaved[input.path]!)] });
  const { files, schema } = await storedOnDisk(name, input.path, access.signal);
  // A SQLite file cannot be one part among others, but it may be a glob's only match.
  const [only] = files.length === 1 && globOf(input.path) ? (await listFiles(input.path))! : [];
  const database = only && serverOf(only.path, access.servers);
  if (database) return database.open({ ...request, input: { ...input, path: only.path } });
  return openFiles({ ...request, files: await unpacked(files, undefined, request) }, schema);
}

/** Names, with their folders or databases where the names alone would be the same. */
function displayNames(inputs: Input[]): string[] {
  return inputs.map((input) => {
    const [own, name] = [input.path, shownName(input)];
    if (inputs.every((other) => other.path === own || shownName(other) !== name)) return name;
    if (isInDatabase(own)) {
      const { database, schema } = parseTable(own);
      return [database, schema, name].filter(Boolean).join('.');
    }
    return path.join(name === inputName(own) ? path.basename(path.dirname(own)) : inputName(own), name);
  });
}
