import type { Input, KeyPart } from './description';
import type { MatchRule } from './keys/matching';
import type { Side } from './sides';

/** A way to read one input. With no value, it is one whose value only the user can know. */
export interface ReadingRemedy {
  side: Side;
  option: Exclude<keyof Input, 'path'>;
  value?: boolean | number | string;
  /** The values that it could have, where they are known. */
  choices?: string[];
}

/** A new value for one of the job's settings. */
export type JobRemedy = { side?: undefined } & (
  | { option: 'match'; value: MatchRule[] }
  | { option: 'nulls'; value: string[] }
  /** `match` is given where that key needs other rules. */
  | { option: 'on'; value: KeyPart[]; match?: MatchRule[] }
  | { option: 'setAside'; value: true }
  | { option: 'strategy'; value: 'salted' }
  | { option: 'expect'; value?: undefined }
);

/** A change that would help. The CLI names it and the panel offers it. */
export type Remedy = ReadingRemedy | JobRemedy;

export const needsValue = (remedy: Remedy): remedy is ReadingRemedy => !!remedy.side && remedy.value === undefined;
