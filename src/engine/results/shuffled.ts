import type { Axis } from '../../join/keys/axes';
import type { Both } from '../../join/sides';
import { KeyGroups } from './keyGroups';
import type { Account, Joined } from './joined';

/** A job whose records have all been mapped and shuffled. Any join type can be reduced from it. */
export interface Shuffled extends Joined, Account {
  groups: KeyGroups;
  /** How the compared columns were read, if there are any. */
  axes?: Both<Axis[]>;
}

export const isShuffled = (run: Joined): run is Shuffled => 'groups' in run && run.groups instanceof KeyGroups;
