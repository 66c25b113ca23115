import type { Both } from '../../join/description';
import { digits, shorten } from '../format';

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${digits(count)} ${count === 1 ? one : many}`;
export const quoted = (text: string): string => `“${shorten(text)}”`;

const DELIMITERS: Record<string, string> = {
  ',': 'comma',
  ';': 'semicolon',
  '\t': 'tab',
  '|': 'pipe',
  ':': 'colon',
  '\x01': '\\x01',
  ' ': 'space',
  '': 'none',
};
export const delimiterName = (delimiter: string): string => DELIMITERS[delimiter] ?? delimiter;

export type SizedKey = Both<number> & { key: string };

export const multiplies = ({ key, left, right }: SizedKey): string =>
  `${quoted(key)} alone makes ${digits(left)} × ${digits(right)} = ${counted(left * right, 'row')}`;

export const aJoin = (type: string): string => `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type} join`;
