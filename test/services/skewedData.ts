import { lines } from '../lines';

/** A hot key on each side, hot keys with no partner, keys that repeat across splits, and records with no key. */
export const SKEWED_FILES = {
  'left.csv': `k,a\n${lines(300, (n) => `${['hot', `k${n}`, 'hot', 'lone', `k${n}`, ''][n % 6]},l${n}`)}warm,1\nk4,2\nwarm,3\n`,
  'right.csv': `k,b\nhot,1\nhot,2\n,3\nk4,4\nk4,5\n${lines(90, (n) => `${['warm', 'stray', `k${n}`][n % 3]},r${n}`)}k1,6\n`,
};

export const sortedLines = (text) => text.split('\n').sort();
