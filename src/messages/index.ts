import { composed } from './composed';
import { inert, inertLines } from './format';
import { fill, type Arguments, type Phrases } from './phrases';

export const LANGUAGES = ['en', 'zh-CN', 'zh-TW'] as const;
export type Language = (typeof LANGUAGES)[number];

type Composed = typeof composed;

/** A message is one phrase, unless a function composes it. A phrase with a dot in its id is only a part. */
type Catalog = Composed & Omit<Phrases, keyof Composed | `${string}.${string}`>;
export type MessageId = keyof Catalog;

/** Words not yet in any language. It is plain data, so it can be sent to whoever shows it. */
export interface Message {
  id: MessageId;
  args?: unknown;
}

export const message = <Id extends MessageId>(id: Id, ...[args]: Arguments<Catalog[Id]>): Message => ({ id, args });

/** In any other message, a line break came from the user's text. */
const OF_SEVERAL_LINES: MessageId[] = [
  'cliNoClearKey',
  'inStep',
  'cliCounters',
  'hadoopWillNotStart',
  'jobWillNotCompile',
];

const isComposed = (id: MessageId): id is keyof Composed => id in composed;

/** Whatever names and values went into it, the text is safe to show. */
export function translate({ id, args }: Message): string {
  const text = isComposed(id) ? composed[id](args as never) : fill(id, args);
  return OF_SEVERAL_LINES.includes(id) ? inertLines(text) : inert(text);
}

export const t = <Id extends MessageId>(id: Id, ...args: Arguments<Catalog[Id]>): string =>
  translate(message(id, ...args));
