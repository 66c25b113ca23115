import * as z from 'zod/mini';
import { message } from '../../messages';
import { checkPath, isAddress } from '../inputs/address';
import { chained, withInputs, written } from '../chain';
import { SIGNS } from '../keys/comparisons';
import { EXPECTATIONS, ROW_ORDERS, SEPARATOR, type Join } from '../description';
import { checkDiff } from '../diff/options';
import { SIDES } from '../sides';
import { JOIN_TYPES } from '../joinTypes';
import { note, prose } from './lessonSchema';
import { LIMITS } from '../limits';
import { MATCH_RULES } from '../keys/matching';
import { JoinError } from '../problem';
import { explained, textOrNumber } from './schemaParts';
import { STRATEGIES, STRATEGY_LIMITS } from '../strategies/strategies';

const VERSION = 1;

const column = explained(textOrNumber(), 'A column’s name, or its position counted from 1.');

const input = z.strictObject({
  path: explained(
    z.string().check(z.minLength(1)),
    'The data file, folder or glob, relative to this file, with / between folders. Or mysql:// or postgres://user@host:port/db/table, or hdfs://….',
  ),
  header: explained(z.optional(z.boolean()), 'Whether the file has a header. Detected when left out.'),
  delimiter: explained(
    z.optional(z.string().check(z.regex(SEPARATOR))),
    'Any short text, "space" for runs of spaces, or "" for a single column. Detected when left out.',
  ),
  quote: explained(
    z.optional(z.union([z.boolean(), z.literal('backslash')])),
    'False makes " an ordinary character. "backslash" reads escapes, as MySQL writes them.',
  ),
  encoding: explained(z.optional(z.string()), 'Such as "gbk" or "windows-1252". A byte-order mark overrules it.'),
  skip: explained(z.optional(z.int().check(z.minimum(0))), 'Lines to pass over at the top.'),
  sheet: explained(
    z.optional(textOrNumber()),
    'A workbook’s sheet, by name or by position from 1. The first when left out.',
  ),
  table: explained(
    z.optional(z.string()),
    'One of several in the source: a table in SQLite, an array in JSON, or a file in a zip.',
  ),
  flatten: explained(z.optional(z.boolean()), 'Makes a column of every field of JSON’s nested objects.'),
});

const choice = z.strictObject({
  side: z.enum(SIDES),
  column,
  as: explained(z.optional(z.string().check(z.minLength(1))), 'Its name in the result.'),
});

const keyPart = z.strictObject({
  left: column,
  right: column,
  sign: explained(z.optional(z.enum(SIGNS)), 'Compares the two as numbers or times. They must be equal when left out.'),
  closest: explained(z.optional(z.boolean()), 'Keeps only the nearest partner. No other part may have a sign.'),
});

const spelling = z.string().check(z.minLength(1));

const pair = z.strictObject({
  left: spelling,
  right: spelling,
  part: explained(z.optional(z.int().check(z.minimum(1))), 'Which equal part of the key. The first when left out.'),
  rejected: explained(z.optional(z.boolean()), 'They are not the same, and are not to be suggested again.'),
});

const upTo = (most: number) => z.int().check(z.minimum(1), z.maximum(most));

const firstStep = z.strictObject({
  version: explained(z.literal(VERSION), 'The version of this format.'),
  title: explained(z.optional(prose), 'A lesson’s title, or one for each language.'),
  task: explained(z.optional(prose), 'What a lab on this join asks of the student, or one text for each language.'),
  left: input,
  right: input,
  on: explained(z.array(keyPart), 'The parts of the key.'),
  type: z._default(z.enum(JOIN_TYPES), 'inner'),
  reducers: z._default(upTo(LIMITS.reducers), 1),
  strategy: explained(z.optional(z.enum(STRATEGIES)), 'How records travel. Reduce-side when left out.'),
  mappers: explained(z.optional(upTo(STRATEGY_LIMITS.mappers)), 'How many splits each input is cut into.'),
  bloomBits: explained(z.optional(upTo(STRATEGY_LIMITS.bloomBits)), 'The size of the Bloom filter.'),
  salt: explained(z.optional(upTo(LIMITS.reducers)), 'How many reducers a hot key is dealt over. All when left out.'),
  order: explained(z._default(z.enum(ROW_ORDERS), 'key'), 'Rows by reducer and key, or in the left file’s order.'),
  select: explained(
    z.optional(z.array(choice).check(z.minLength(1))),
    'The result’s columns, in order. In a chain, the sides are those of the last step.',
  ),
  match: explained(z.optional(z.array(z.enum(MATCH_RULES))), 'How keys are compared.'),
  nulls: explained(z.optional(z.array(textOrNumber())), 'Texts that mean no key.'),
  pairs: explained(z.optional(z.array(pair)), 'Spellings that are one key.'),
  expect: explained(z.optional(z.enum(EXPECTATIONS)), 'Stops the join when a key repeats on a side marked 1.'),
  diff: explained(
    z.optional(z.strictObject({ ignore: explained(z.optional(z.array(column)), 'Columns that are not compared.') })),
    'Gives the rows that changed from the left table to the right, in place of a join.',
  ),
  setAside: explained(z.optional(z.boolean()), 'Leaves out rows with too many cells, and counts them.'),
  indicator: explained(z.optional(z.boolean()), 'Adds the column _match: both, left only or right only.'),
  keepKeys: explained(z.optional(z.boolean()), 'Keeps each side’s key in its own column.'),
  inferTypes: explained(z.optional(z.boolean()), 'Gives columns from delimited text types in Parquet and JSON.'),
  secondarySort: explained(z.optional(z.boolean()), 'Animates the join with the tag in the sort key.'),
  shownColumns: explained(
    z.optional(z.strictObject({ left: z.optional(column), right: z.optional(column) })),
    'The column that each side’s records show in the animation.',
  ),
  notesFor: explained(
    z.optional(z.string()),
    'Set by the panel when it changes the join under its notes, which are hidden until it is changed back.',
  ),
  notes: explained(
    z.optional(z.array(note)),
    'A lesson’s notes. Of those that fit a step, the most specific is shown.',
  ),
});

const addition = z.pick(firstStep, {
  right: true,
  on: true,
  type: true,
  match: true,
  nulls: true,
  pairs: true,
  expect: true,
  strategy: true,
});

// A release without chains refuses a field that it does not know, so it cannot take a chain for its first step.
const savedJoin = z.extend(firstStep, {
  then: explained(
    z.optional(z.array(addition)),
    'More inputs. Each is joined to the result so far, which is its left side.',
  ),
});

export const savedJoinJsonSchema = (): object => z.toJSONSchema(savedJoin, { target: 'draft-7', io: 'input' });

/** An address is the same from anywhere, so it is only checked. */
export function withPaths(join: Join, change: (path: string) => string): Join {
  return withInputs(join, (input) => {
    checkPath(input.path);
    return isAddress(input.path) ? input : { ...input, path: change(input.path) };
  });
}

export function formatSavedJoin(join: Join): string {
  return `${JSON.stringify(savedJoin.parse({ version: VERSION, ...written(join) }), undefined, 2)}\n`;
}

export function parseSavedJoin(text: string, file: string): Join {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new JoinError(message('savedJoinNotJson', { file, detail: (error as Error).message }));
  }
  const { version, diff } = Object(json) as { version?: unknown; diff?: unknown };
  if (typeof version === 'number' && version > VERSION)
    throw new JoinError(message('savedJoinTooNew', { file, version }));

  const parsed = savedJoin.safeParse(diff ? { type: 'full', ...(json as object) } : json);
  if (parsed.success) {
    const { version: _version, ...stated } = parsed.data;
    const join = chained(stated);
    if (join.diff) checkDiff(join);
    return join;
  }
  const issue = parsed.error.issues[0]!;
  const unknown = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const field = [...issue.path, ...unknown].join('.') || 'version';
  throw new JoinError(message(unknown.length > 0 ? 'savedJoinUnknownField' : 'savedJoinBadField', { file, field }));
}
