import { inert } from '../../../messages/format';
import { indented, type Code } from '../lines';

const THROWS = 'throws IOException, InterruptedException {';
const ESCAPES: Record<string, string> = { '\t': '\\t', '\n': '\\n', '\r': '\\r', '"': '\\"', '\\': '\\\\' };

export const block = (head: string, ...body: Code[]): Code => [`${head} {`, indented(body), '}'];

/** The rest of a statement. */
export const continued = (...rest: Code[]): Code => indented(indented(rest));

/** The head of a method that may write to a task's context. */
export const taskHead = (signature: string): Code => [signature, continued(THROWS)];

export const taskMethod = (signature: string, ...body: Code[]): Code => [taskHead(signature), indented(body), '}'];

export const ifElse = (condition: string, then: Code, otherwise: Code): Code => [
  `if (${condition}) {`,
  indented(then),
  '} else {',
  indented(otherwise),
  '}',
];

/** The user's text as a Java string, in ASCII. */
export const literal = (text: string): string =>
  `"${text.replace(/["\\]|[^ -~]/g, (unit) => ESCAPES[unit] ?? `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;

/** The user's text for a comment. Java obeys `\u000a` even there. */
export const remark = (text: string): string => inert(text).replace(/\\(?=u)/g, '\\ ');
