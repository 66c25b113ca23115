import { digits, shorten } from '../format';

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${digits(count)} ${count === 1 ? one : many}`;
export const quoted = (text: string): string => `“${shorten(text)}”`;

const DELIMITERS: Record<string, string> = {
  ',': 'comma',
  ';': 'semicolon',
  '\t': 'tab',
  '|': 'pipe',
  '\x01': '\\x01',
  ' ': 'space',
  '': 'none',
};
export const delimiterName = (delimiter: string): string => DELIMITERS[delimiter] ?? delimiter;
