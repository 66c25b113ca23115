import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';

const KEYS = [
  '1',
  '3',
  '34',
  '45',
  '5',
  '北京',
  '上海',
  'é',
  'e\u0301',
  ' 1\u00a0',
  '😀',
  '\uffee',
  'a,b',
  'x\ny',
  '\x01',
  '\0',
  '',
  '\\N',
  'NA',
];
const TEXTS = [
  'plain',
  '',
  ' ',
  '\\N',
  'a "quote"',
  'one,two',
  'line\nbreak',
  'cr\rlf\r\n',
  '中文',
  '\ufeffmark',
  '${user.name}',
  '#L',
];

const rows = (count, seed) =>
  fc.sample(fc.tuple(fc.constantFrom(...KEYS), fc.constantFrom(...KEYS.slice(0, 5), ''), fc.constantFrom(...TEXTS)), {
    numRuns: count,
    seed,
  });

/** Two files with quoted line breaks, Chinese, and keys of two parts, some of them missing. */
export const HARD_FILES = {
  'left.csv': stringify([['k1', 'k2', 'note'], ...rows(160, 1)], { quoted_match: /\r/ }),
  'right.csv': stringify([['note', 'k2', 'k1'], ...rows(120, 2).map((row) => row.toReversed())], {
    quoted_match: /\r/,
  }),
};
export const HARD_KEY = ['--on', 'k1', '--on', 'k2'];
