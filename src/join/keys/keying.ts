import { message } from '../../messages';
import type { KeyedTables, Schema } from '../columns/columns';
import { isNumeric, UNTYPED, type ColumnType } from '../columns/columnTypes';
import { DayOrderEvidence, otherOrder, type DayOrder } from './dates';
import { both, SIDES, type Both, type Side } from '../sides';
import { accepted, aliasesOf, partOf, type Alias, type KeyPair } from './keyPairs';
import { isKey, type Cell, type Key } from './keys';
import {
  partReader,
  readsDates,
  statedDayOrders,
  textReader,
  withRule,
  type Matching,
  type MatchRule,
} from './matching';
import { JoinError } from '../problem';
import type { Remedy } from '../remedy';

/** How one column becomes one part of a key, as plain data. */
export interface KeyColumn {
  side: Side;
  column: number;
  /** The rules in force for this part. */
  matching: Matching;
  dayOrder?: DayOrder;
  /** From the accepted pairs. Both sides have the same. */
  aliases?: Alias[];
}

/** A rule that nobody asked for, and the left column of the part that has it. */
export interface RuleByType {
  rule: 'time' | 'number' | 'value';
  column: string;
}

const typeOf = ({ tables, keyColumns }: KeyedTables, side: Side, part: number): ColumnType =>
  tables[side].types?.[keyColumns[side][part]!] ?? UNTYPED;

/** For each part of the key, the rule that its columns' types put in force unasked, if they do. */
function impliedRules(keyed: KeyedTables, match: MatchRule[] = []): ('time' | 'number' | undefined)[] {
  return keyed.keyColumns.left.map((_, part) => {
    if (match.includes('exact')) return undefined;
    const types = SIDES.map((side) => typeOf(keyed, side, part));
    // In a diff both are one column, so a version in delimited text holds the kind of value that the other stores.
    const stored = keyed.shared ? types.find(({ kind }) => kind !== 'untyped') : undefined;
    const implied = stored && types.some(({ kind }) => kind === 'untyped') ? stored : UNTYPED;
    if (implied.kind === 'date' || types.some(({ kind }) => kind === 'timestamp'))
      return match.some(readsDates) ? undefined : 'time';
    return (isNumeric(implied) || types.every(isNumeric)) && !match.includes('number') ? 'number' : undefined;
  });
}

export function rulesByType(keyed: KeyedTables, match?: MatchRule[]): RuleByType[] {
  const { tables, keyColumns } = keyed;
  return impliedRules(keyed, match).flatMap((rule, part) =>
    rule ? { rule: keyed.shared ? 'value' : rule, column: tables.left.columns[keyColumns.left[part]!]! } : [],
  );
}

export function keyingOf(keyed: KeyedTables, { match, nulls, pairs }: Matching): Both<KeyColumn[]> {
  const implied = impliedRules(keyed, match);
  const stated = statedDayOrders(match);
  const keying = both((side) =>
    keyed.keyColumns[side].map((column, part): KeyColumn => {
      const rule = implied[part];
      const { kind } = typeOf(keyed, side, part);
      // Typed dates have the year first, so any order reads them.
      const typedOrder = kind === 'timestamp' || kind === 'date' ? (stated[0] ?? 'dmy') : undefined;
      const dayOrder = stated.length > 1 ? stated[SIDES.indexOf(side)] : typedOrder;
      return { side, column, matching: { match: rule ? withRule(match, rule) : match, nulls }, dayOrder };
    }),
  );
  return withAliases(keying, accepted(pairs));
}

function withAliases(keying: Both<KeyColumn[]>, pairs: KeyPair[]): Both<KeyColumn[]> {
  const aliases = keying.left.map((_, part) => {
    const read = both((side) => readerOf(keying[side][part]!));
    const keys = pairs.filter((pair) => partOf(pair) === part).map((pair) => both((side) => read[side](pair[side])));
    return aliasesOf(keys.filter((pair) => SIDES.every((side) => isKey(pair[side]))));
  });
  return both((side) =>
    keying[side].map((column, part) => (aliases[part]!.length > 0 ? { ...column, aliases: aliases[part] } : column)),
  );
}

export function checkPairs({ keyColumns }: KeyedTables, { pairs }: Matching): void {
  const stray = accepted(pairs).find((pair) => partOf(pair) >= keyColumns.left.length);
  if (stray) throw new JoinError(message('pairHasNoPart', { ...stray, part: partOf(stray) + 1 }), { usage: true });
}

export function readerOf({ matching, dayOrder, aliases }: Omit<KeyColumn, 'side'>): (cell: Cell) => Key {
  const read = partReader(matching, dayOrder);
  if (!aliases) return read;
  const names = new Map(aliases);
  return (cell) => {
    const key = read(cell);
    return names.get(key) ?? key;
  };
}

/** Such a part cannot be keyed until its whole column has been seen. */
export const needsDayOrder = ({ matching: { match = [] }, dayOrder }: KeyColumn): boolean =>
  dayOrder === undefined && match.some(readsDates);

/** Only a text that starts like 3/2/ can have either order. */
const MAY_SHOW_ORDER = /^\P{Nd}*\p{Nd}{1,2}\P{Nd}/u;

/** Learns from a key column's cells whether its dates put the day or the month first. */
export class DayOrderSurvey {
  /** The few cells that told it anything. Adding only these to another survey teaches that one the same. */
  readonly witnesses: string[] = [];
  private readonly evidence = new DayOrderEvidence();
  private readonly textOf: (cell: Cell) => string;
  private readonly keyOf: (cell: Cell) => Key;

  constructor(private readonly part: KeyColumn) {
    this.textOf = textReader(part.matching.match);
    this.keyOf = readerOf(part);
  }

  add(cell: Cell): void {
    if (cell === null || !MAY_SHOW_ORDER.test(cell)) return;
    const text = this.textOf(cell);
    if (!this.evidence.isNews(text) || !isKey(this.keyOf(cell))) return;
    this.evidence.add(text);
    this.witnesses.push(cell);
  }

  /** The part with its order settled. */
  decide({ name: file, columns }: Schema): KeyColumn {
    const { part, evidence } = this;
    const { match } = part.matching;
    const [order] = statedDayOrders(match);
    const date = order ? evidence.objectionTo(order) : evidence.unreadable;
    if (date === undefined) return { ...part, dayOrder: evidence.order ?? order };

    const where = { file, column: columns[part.column]!, date };
    const remedy = (rule: MatchRule): Remedy => ({ option: 'match', value: withRule(match, rule) });
    if (!order) {
      // A single order would only be objected to by a column that shows both.
      const [dmy, mdy] = evidence.showsBoth
        ? (['date:dmy,dmy', 'date:mdy,mdy'] as const)
        : (['date:dmy', 'date:mdy'] as const);
      throw new JoinError(message('ambiguousDates', where), { remedy: remedy(dmy), alternative: remedy(mdy) });
    }
    const turned = both((side) => (side === part.side ? otherOrder(order) : order));
    throw new JoinError(message('datesAgainstOrder', { ...where, order }), {
      remedy: remedy(`date:${order},${order}`),
      alternative: remedy(`date:${turned.left},${turned.right}`),
    });
  }
}
