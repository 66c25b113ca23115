import type { Variant } from '../en';
import type { InFile } from '../format';
import { listed, quoted } from '../kinds';
import { say, type Values } from '../phrases';
import { bothFiles, multiplies, toldApart, type Both, type SizedKey } from './parts';
import { keyProspects, type KeyProspects } from './prospects';

type MatchRule = Variant<'matchRule'>;

type Remedy =
  | { option: 'match'; value: MatchRule[] }
  | { option: 'nulls'; value: string[] }
  | { option: 'on'; value: { closest?: boolean }[] }
  | {
      option:
        | 'setAside'
        | 'strategy'
        | 'expect'
        | 'header'
        | 'quote'
        | 'skip'
        | 'delimiter'
        | 'encoding'
        | 'sheet'
        | 'table'
        | 'flatten';
      value?: unknown;
    };

interface OfFiles {
  files: Both<string>;
}

interface NearMiss extends OfFiles {
  rules: MatchRule[];
  rows: Both<number>;
  keys: Both<string>;
  rowsAfter: number;
  becomesManyToMany: boolean;
  estimated: Record<'rows' | 'rowsAfter', boolean>;
}

interface BetterKey extends OfFiles {
  matched: number;
  on: Both<string>[];
  prospects: KeyProspects;
}

interface Relationship extends OfFiles {
  /** 1:1, 1:m, m:1, or m:m when some keys repeat on the left and others on the right. */
  shape: string;
  keys: number;
  rows: Both<number>;
  largest: SizedKey;
}

const matchRule = ({ rule }: { rule: MatchRule }): string => say(`matchRule.${rule}`);

/** Such as “2 rows of a.csv and 1 row of b.csv”, leaving out a file that has none. */
function rowsOfEach(files: Both<string>, counts: Both<number>): string {
  const names = toldApart(files);
  const sides = (['left', 'right'] as const).filter((side) => counts[side] > 0);
  const amounts = sides.map((side) => say('rows.inFile', { count: counts[side], file: names[side] }));
  return listed('and', amounts);
}

function remedy({ option, value }: Remedy): string {
  if (option === 'match') {
    const rules = value.map((rule) => matchRule({ rule }));
    return listed('clauses', rules);
  }
  if (option === 'on' && value.some(({ closest }) => closest)) return say('remedy.closest');
  if (option === 'nulls') return say('remedy.nulls', { words: value });
  if (option === 'header' && !value) return say('remedy.noHeader');
  if (option === 'quote' && value === 'backslash') return say('remedy.backslash');
  if (option === 'skip' && typeof value === 'number') return say('remedy.skipLines', { count: value });
  if (option === 'delimiter' && typeof value === 'string') return say('remedy.splitAt', { delimiter: value });
  return say(`remedy.${option}`);
}

const oddRows =
  (id: 'shortRows' | 'rowsSetAside') =>
  ({ count, ...first }: Values<'shortRows.one'> & { count: number }) =>
    count > 1 ? say(`${id}.several`, { ...first, more: count - 1 }) : say(`${id}.one`, first);

function nearMiss({ rules, rows, keys, rowsAfter, becomesManyToMany, estimated, files }: NearMiss): string {
  const ways = rules.map((rule) => say(`underRule.${rule}`));
  return say('nearMiss', {
    ...keys,
    rules: listed('rules', ways),
    rows: say(estimated.rows ? 'nearMiss.estimated' : 'nearMiss.counted', { rows: rowsOfEach(files, rows) }),
    rowsAfter: say(estimated.rowsAfter ? 'rows.estimated' : 'rows.counted', { count: rowsAfter }),
    caveat: becomesManyToMany ? say('nearMiss.manyToMany') : '',
  });
}

function betterKey({ matched, on, prospects, files }: BetterKey) {
  const parts = on.map(({ left, right }) => (left === right ? quoted(left) : `${quoted(left)} = ${quoted(right)}`));
  return say(matched === 0 ? 'betterKey.noMatch' : 'betterKey.fewMatch', {
    matched,
    key: listed('keyParts', parts),
    file: toldApart(files).left,
    prospects: keyProspects({ ...prospects, files }),
  });
}

function relationship({ shape, keys, rows, largest, files }: Relationship): string {
  const variant = shape === '1:1' ? 'oneToOne' : shape === 'm:m' ? 'mixed' : 'oneToMany';
  const pairs = largest.left * largest.right;
  const file = toldApart(files)[shape === 'm:1' ? 'left' : 'right'];
  return say(`relationship.${variant}`, { file, rows: rowsOfEach(files, rows), keys, shape, key: largest.key, pairs });
}

export const findings = {
  headerRepeated: ({ line, ...header }: InFile & { line?: number; count: number }) =>
    say('headerRepeated', { ...header, where: line ? say('headerRepeated.where', { line }) : '' }),
  shortRows: oddRows('shortRows'),
  rowsSetAside: oddRows('rowsSetAside'),
  datesAgainstOrder: ({ order, ...date }: InFile & { column: string; date: string; order: Variant<'firstUnit'> }) =>
    say('datesAgainstOrder', { ...date, unit: say(`firstUnit.${order}`) }),

  noMatch: ({ files, ...keys }: OfFiles & Both<string>) => say('noMatch', { ...keys, ...bothFiles(files) }),
  nearMiss,
  betterKey,
  matchedOnNull: ({ rows, files, ...rest }: OfFiles & { rows: Both<number>; words: string[]; rowsAfter: number }) =>
    say('matchedOnNull', { ...rest, rows: rowsOfEach(files, rows) }),
  relationship,
  keysOnBothSidesRepeat: ({ keys, ...blame }: SizedKey & { keys: number }) =>
    say('keysOnBothSidesRepeat', { keys, multiplies: multiplies(blame) }),

  matchRule,
  ruleByType: ({ rule, column }: { rule: Variant<'ruleByType'>; column: string }) =>
    say(`ruleByType.${rule}`, { column }),
  keyProspects,
  remedy,
};
