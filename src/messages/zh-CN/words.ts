import type { Both } from '../../join/description';
import type { JoinType } from '../../join/joinTypes';
import { digits, shorten } from '../format';

export const quoted = (text: string): string => `“${shorten(text)}”`;
export const SIDE = { left: '左', right: '右' };
export const JOIN: Record<JoinType, string> = {
  inner: '内连接',
  left: '左连接',
  right: '右连接',
  full: '全连接',
  semi: '半连接',
  anti: '反连接',
};

const DELIMITERS: Record<string, string> = {
  ',': '逗号',
  ';': '分号',
  '\t': '制表符',
  '|': '竖线',
  ':': '冒号',
  '\x01': '\\x01',
  ' ': '空格',
  '': '无',
};
export const delimiterName = (delimiter: string): string => DELIMITERS[delimiter] ?? delimiter;

export const multiplies = ({ key, left, right }: Both<number> & { key: string }): string =>
  `仅${quoted(key)}这一个键就产生 ${digits(left)} × ${digits(right)} = ${digits(left * right)} 行`;
