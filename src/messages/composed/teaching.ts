import type { JoinType } from '../kinds';
import { say } from '../phrases';
import type { Both } from './parts';

interface Alone extends Both<string> {
  type: JoinType;
  rows: number;
  keyless: boolean;
  kept: Both<boolean>;
}

function keeps({ left, right }: Both<boolean>, files: Both<string>): string {
  if (left === right) return say(left ? 'whyAlone.keepsAll' : 'whyAlone.keepsNone');
  return say('whyAlone.keepsSide', { file: left ? files.left : files.right });
}

export const teaching = {
  whyAlone: ({ keyless, kept, ...outcome }: Alone) =>
    say(keyless ? 'whyAlone.keyless' : 'whyAlone.oneSided', { ...outcome, keeps: keeps(kept, outcome) }),
};
