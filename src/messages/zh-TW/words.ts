import type { Both } from '../../join/description';
import type { JoinType } from '../../join/joinTypes';
import { digits, shorten } from '../format';

export const quoted = (text: string): string => `「${shorten(text)}」`;
export const SIDE = { left: '左', right: '右' };
export const JOIN: Record<JoinType, string> = {
  inner: '內聯結',
  left: '左聯結',
  right: '右聯結',
  full: '全聯結',
  semi: '半聯結',
  anti: '反聯結',
};

const DELIMITERS: Record<string, string> = {
  ',': '逗號',
  ';': '分號',
  '\t': '定位字元',
  '|': '直線符號',
  ':': '冒號',
  '\x01': '\\x01',
  ' ': '空格',
  '': '無',
};
export const delimiterName = (delimiter: string): string => DELIMITERS[delimiter] ?? delimiter;

export const multiplies = ({ key, left, right }: Both<number> & { key: string }): string =>
  `僅${quoted(key)}這一個鍵就產生 ${digits(left)} × ${digits(right)} = ${digits(left * right)} 列`;
