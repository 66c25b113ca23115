import { say } from '../phrases';

interface Unreadable {
  file: string;
  /** Left out where the source has no lines. */
  line?: number;
  row: number;
  column: string;
  value: string;
  /** What the other values are, if this one is of the other kind. */
  expected?: 'number' | 'time';
}

export const ranges = {
  cannotCompare({ line, value, expected, ...place }: Unreadable) {
    const text = say(`cannotCompare.${expected ?? 'neither'}`, { value });
    return line === undefined
      ? say('cannotCompare.row', { ...place, text })
      : say('cannotCompare.line', { ...place, line, text });
  },
};
