import type { Both, Side } from '../../join/description';
import type { GroupSize, JoinType } from '../../join/joinTypes';
import { digits, shorten } from '../format';
import { aJoin, counted } from './words';

/** A key's label, or nothing for the records that have no key. */
interface Keyed {
  key?: string;
}
interface Typed extends Keyed {
  type: JoinType;
}
interface NthRow {
  n: number;
  of: number;
}

const value = (text: string): string => `“${shorten(text, 32)}”`;
const lead = ({ key }: Keyed): string => (key === undefined ? 'No key:' : `Key ${value(key)}:`);
const records = (count: number, side: Side): string =>
  count === 1 ? `the ${side} record` : `the ${digits(count)} ${side} records`;
const nth = ({ n, of }: NthRow): string => (of > 1 ? ` Row ${digits(n)} of ${digits(of)}.` : '');

function listed(words: string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} and ${words.at(-1)}`;
}

/** The sentence for each step of the animation. */
export const story = {
  stepStart: ({ files, counts }: { files: Both<string>; counts: Both<number> }) =>
    `${shorten(files.left)} has ${counted(counts.left, 'record')} and ${shorten(files.right)} has ${digits(counts.right)}. Press Play, or step, to watch them join.`,
  stepRead: ({ record }: { record: string }) =>
    `Each mapper reads its own split of one file, a record at a time, such as ${value(record)}.`,
  stepTag: ({ key, tag }: Keyed & { tag: string }) =>
    key === undefined
      ? 'The mappers tag each record L or R, for the file it came from, but find no keys.'
      : `The mapper pulls out the key, ${value(key)}, and tags the record ${tag} so that the reducer will know its file.`,
  stepPartition: ({ key, hash, reducers, reducer }: Keyed & { hash: number; reducers: number; reducer: number }) =>
    reducers === 1 || key === undefined
      ? `Every record goes to reducer ${reducer}${reducers === 1 ? ', the only one' : ''}.`
      : `The key picks the reducer, so equal keys meet: ${value(key)} hashes to ${hash}, and ${hash} mod ${reducers} = ${reducer}.`,
  stepSort: 'Each reducer’s records are sorted by key, so equal keys become neighbours.',
  stepGroup: ({ groups }: { groups: number }) =>
    `Records with the same key form a group. That makes ${counted(groups, 'group')}, and one call of reduce for each.`,

  stepReceive: ({ key, reducer, count }: Keyed & { reducer: number; count: number }) =>
    key === undefined
      ? `Last, reducer ${reducer} takes ${count === 1 ? 'the record' : `the ${digits(count)} records`} with no key. A missing key matches nothing, not even another.`
      : `Reducer ${reducer} receives key ${value(key)} and one list of ${counted(count, 'value')}.`,
  stepSplit: (step: Keyed & Both<number>) =>
    `${lead(step)} the tags split the list into ${digits(step.left)} left and ${digits(step.right)} right.`,
  stepPair: (step: Keyed & Both<string> & NthRow) =>
    `${lead(step)} ${value(step.left)} pairs with ${value(step.right)}.${nth(step)}`,
  stepHasPartner: (step: Typed & NthRow & { record: string }) =>
    `${lead(step)} ${value(step.record)} has a partner, so ${aJoin(step.type)} emits it, once.${nth(step)}`,
  stepKeptAlone: (step: Typed & NthRow & { record: string; padded: boolean }) =>
    `${lead(step)} ${value(step.record)} has no partner, so ${aJoin(step.type)} ${step.padded ? 'pairs it with NULL' : 'emits it'}.${nth(step)}`,
  stepRest: (step: Keyed & { more: number; of: number }) =>
    `${lead(step)} the same goes on for ${counted(step.more, 'more row')}, ${digits(step.of)} in all.`,
  stepDropAlone: (step: Typed & Both<number>) =>
    `${lead(step)} with no partner, ${aJoin(step.type)} drops ${listed((['left', 'right'] as const).filter((side) => step[side] > 0).map((side) => records(step[side], side)))}.`,
  stepDropWitness: (step: Typed & { count: number }) =>
    `${lead(step)} ${records(step.count, 'right')} only had to exist, and ${aJoin(step.type)} leaves ${step.count === 1 ? 'it' : 'them'} out.`,
  stepDropMatched: (step: Typed) => `${lead(step)} both sides are here, so ${aJoin(step.type)} drops the whole group.`,
  stepEnd: ({ type, rows, groups }: { type: JoinType; rows: number; groups: number }) =>
    `Done. The ${type} join made ${counted(rows, 'row')} from ${counted(groups, 'group')}.`,

  compareStart: 'Each line is a row that a join could make. Step to see which join types make it.',
  comparePair: (step: Keyed & Both<string> & { pairing: JoinType[]; leftOnce: JoinType[] }) =>
    `${lead(step)} ${listed(step.pairing)} pair ${value(step.left)} with ${value(step.right)}${step.leftOnce.length > 0 ? `; ${listed(step.leftOnce)} emits the left record alone` : ''}.`,
  compareAlone: (step: Keyed & { record: string; keeping: JoinType[] }) =>
    `${lead(step)} ${value(step.record)} has no partner. Only ${listed(step.keeping)} keep it.`,
  compareRest: (step: Keyed & GroupSize) =>
    `${lead(step)} the same goes on for all ${digits(step.left)} left and ${digits(step.right)} right records.`,
};
