// What passes between the host and the harness. It is all text.
import type { Cell } from '../../join/keys/keys';
import { message, type Message } from '../../messages';
import type { Variant } from '../../messages/en';
import { clipped, type Remark } from '../attempt';
import { lineIn } from './lines';

/** A mapper's or a reducer's work, with one input for each call. */
export type Task = { name: 'map'; file: string; inputs: Cell[][] } | { name: 'reduce'; inputs: [string, unknown[]][] };

/** How much one task may emit and log, and how many remarks of each kind are kept. */
export type Allowance = Record<'outputs' | 'characters' | 'remarks', number>;

export type Misuse = Variant<'misuse'>;

/** A line starts with one of these: a call, a value taken, the values misread, something emitted, or a remark. */
export type Entry = '#' | '<' | '?' | '>' | '!';

/** What one call of `map` or `reduce` did. */
export interface Call {
  emitted: { json: string; taken: number }[];
  taken: number;
  /** It walked the values twice, or took them for an array. */
  misread: boolean;
  remarks: Remark[];
}

const MISUSES: Record<Misuse, true> = { key: true, value: true, row: true, cell: true, deferred: true };
const isMisuse = (name: string): name is Misuse => Object.hasOwn(MISUSES, name);

export const verbatim = (text: string): Message => message('answerSays', { text: clipped(text) });

function readRemark(json: string): Remark {
  const [kind, text, stack, misuse] = JSON.parse(json) as [Remark['kind'], string, string, string];
  return {
    kind,
    text: isMisuse(misuse) ? message('misuse', { misuse, given: text }) : verbatim(text),
    line: lineIn(stack),
  };
}

const newCall = (): Call => ({ emitted: [], taken: 0, misread: false, remarks: [] });

export function readJournal(journal: string): { loading: Remark[]; calls: Call[] } {
  const loading = newCall();
  const calls: Call[] = [];
  let call = loading;
  for (const line of journal.split('\n')) {
    const entry = line[0] as Entry | undefined;
    if (entry === '#') calls.push((call = newCall()));
    else if (entry === '<') call.taken++;
    else if (entry === '?') call.misread = true;
    else if (entry === '>') call.emitted.push({ json: line.slice(1), taken: call.taken });
    else if (entry === '!') call.remarks.push(readRemark(line.slice(1)));
  }
  return { loading: loading.remarks, calls };
}
