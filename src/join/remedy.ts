import type { Input, Join, KeyPart, Side } from './description';
import type { MatchRule } from './matching';

/** A way to read one input. With no value, it is one whose value only the user can know. */
export interface ReadingRemedy {
  side: Side;
  option: Exclude<keyof Input, 'path'>;
  value?: boolean | number | string;
}

/** A new value for one of the job's settings. */
export type JobRemedy = { side?: undefined } & (
  | { option: 'match'; value: MatchRule[] }
  | { option: 'nulls'; value: string[] }
  | { option: 'on'; value: KeyPart[] }
  | { option: 'setAside'; value: true }
  | { option: 'expect'; value?: undefined }
);

/** A change that would help. The CLI names it and the panel offers it. */
export type Remedy = ReadingRemedy | JobRemedy;

export const needsValue = (remedy: Remedy): remedy is ReadingRemedy => !!remedy.side && remedy.value === undefined;

/** The join with the remedy applied, or the same join if the remedy needs a value. */
export function applyRemedy(join: Join, remedy: Remedy): Join {
  if (needsValue(remedy)) return join;
  const { side, option, value } = remedy as Remedy;
  return side ? { ...join, [side]: { ...join[side], [option]: value } } : { ...join, [option]: value };
}
