import type { Both, Side } from './sides';

/** What a reducer emits for each kind of key group. */
export interface Rule {
  matched: 'pairs' | 'left once' | 'nothing';
  /** Whether a record of this side with no partner is kept. */
  unmatched: Both<boolean>;
  /** In a diff: of the matched groups, only those in which this shared column changed. */
  changedIn?: number;
}

export interface JoinTypeRule extends Rule {
  rightColumns: boolean;
  alias?: string;
}

const TABLE = {
  inner: { matched: 'pairs', unmatched: { left: false, right: false }, rightColumns: true, alias: 'innerJoin' },
  left: { matched: 'pairs', unmatched: { left: true, right: false }, rightColumns: true, alias: 'leftOuter' },
  right: { matched: 'pairs', unmatched: { left: false, right: true }, rightColumns: true, alias: 'rightOuter' },
  full: { matched: 'pairs', unmatched: { left: true, right: true }, rightColumns: true, alias: 'allOuter' },
  semi: { matched: 'left once', unmatched: { left: false, right: false }, rightColumns: false },
  anti: { matched: 'nothing', unmatched: { left: true, right: false }, rightColumns: false },
} satisfies Record<string, JoinTypeRule>;

export type JoinType = keyof typeof TABLE;

/** This table drives the reducer, the counts, the captions and the code pane. */
export const RULES: Record<JoinType, JoinTypeRule> = TABLE;
export const JOIN_TYPES = Object.keys(TABLE) as JoinType[];

export function perType<T>(make: (type: JoinType) => T): Record<JoinType, T> {
  return Object.fromEntries(JOIN_TYPES.map((type) => [type, make(type)])) as Record<JoinType, T>;
}

export function parseJoinType(name: string): JoinType | undefined {
  const wanted = name.toLowerCase();
  return JOIN_TYPES.find((type) => type === wanted || RULES[type].alias?.toLowerCase() === wanted);
}

/** How many records of each side a key group holds. */
export interface GroupSize extends Both<number> {
  /** Records with no key travel as one group, but never match. */
  keyless: boolean;
  /** Where records are compared, not all of a group's pair up: how many of each side do, and the pairs that they make. */
  partnered?: Partnered;
  /** For a diff's matched group, the shared columns in which its two records differ. */
  changedIn?: number[];
}

export interface Partnered extends Both<number> {
  pairs: number;
}

export const isMatched = ({ left, right, keyless, partnered }: GroupSize): boolean =>
  partnered ? partnered.pairs > 0 : left > 0 && right > 0 && !keyless;

/** How many of a side's records have no partner. */
export const aloneIn = (size: GroupSize, side: Side): number =>
  size[side] - (size.partnered?.[side] ?? (isMatched(size) ? size[side] : 0));

export type GroupKind = 'matched' | 'manyToMany' | 'leftOnly' | 'rightOnly' | 'keyless';

export function kindOf(size: GroupSize): GroupKind {
  if (size.keyless) return 'keyless';
  if (!isMatched(size)) return size.left > 0 ? 'leftOnly' : 'rightOnly';
  return size.left > 1 && size.right > 1 && !size.partnered ? 'manyToMany' : 'matched';
}

export type GroupFilter = GroupKind | 'changed' | 'unchanged';

/** Wider than `kindOf`: many-to-many groups are matched too, and records with no key count as only on their side. */
export function isOfKind(size: GroupSize, kind: GroupFilter): boolean {
  if (kind === 'changed') return !!size.changedIn?.length;
  if (kind === 'unchanged') return size.changedIn?.length === 0;
  if (kind === 'matched') return isMatched(size);
  if (kind === 'leftOnly') return aloneIn(size, 'left') > 0;
  if (kind === 'rightOnly') return aloneIn(size, 'right') > 0;
  return kindOf(size) === kind;
}

/** The records behind one result row, each counted from 0 within its side of the group. */
export type Pairing = Both<number | null> & {
  /** Given where records are compared, since the group's size then does not tell. */
  kind?: RowKind;
};

export function rowCount({ matched, unmatched, changedIn: column }: Rule, size: GroupSize): number {
  if (size.changedIn && matched === 'pairs')
    return (column === undefined ? size.changedIn.length > 0 : size.changedIn.includes(column)) ? 2 : 0;
  const alone = (unmatched.left ? aloneIn(size, 'left') : 0) + (unmatched.right ? aloneIn(size, 'right') : 0);
  if (!isMatched(size) || matched === 'nothing') return alone;
  const { partnered, left, right } = size;
  return alone + (matched === 'pairs' ? (partnered?.pairs ?? left * right) : (partnered?.left ?? left));
}

/** The nth row of a group whose keys are only equal, reached directly so that a group of any size can be paged. */
export function nthPairing(rule: Rule, size: GroupSize, n: number): Pairing {
  // A changed row is given twice: as it was, and as it is.
  if (size.changedIn) return n === 0 ? { left: 0, right: null } : { left: null, right: 0 };
  if (isMatched(size)) {
    if (rule.matched !== 'pairs') return { left: n, right: null };
    return { left: Math.floor(n / size.right), right: n % size.right };
  }
  const keptLeft = rule.unmatched.left ? size.left : 0;
  return n < keptLeft ? { left: n, right: null } : { left: null, right: n - keptLeft };
}

/** The inverse of `nthPairing`. */
export function placeInGroup(type: JoinType, size: Both<number>, { left, right }: Pairing): number {
  if (left === null) return (RULES[type].unmatched.left ? size.left : 0) + right!;
  return right === null ? left : left * size.right + right;
}

export const ROW_KINDS = ['matched', 'leftOnly', 'rightOnly'] as const;
export type RowKind = (typeof ROW_KINDS)[number];

export const rowKindOf = (size: GroupSize, { left, kind }: Pairing): RowKind =>
  kind ?? (isMatched(size) ? 'matched' : left === null ? 'rightOnly' : 'leftOnly');

/** Narrows a rule to one kind of row. */
export function onlyRows(kind: RowKind, { matched, unmatched }: Rule): Rule {
  return {
    matched: kind === 'matched' ? matched : 'nothing',
    unmatched: { left: kind === 'leftOnly' && unmatched.left, right: kind === 'rightOnly' && unmatched.right },
  };
}
