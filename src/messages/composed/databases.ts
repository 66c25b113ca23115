import type { Variant } from '../en';
import { say } from '../phrases';

type Kind = Variant<'connectionPrompt'>;

export const databases = {
  badAddress: ({ kind }: { kind?: Kind }) => say(`badAddress.${kind ?? 'any'}`),
  connectionPrompt: ({ kind }: { kind: Kind }) => say(`connectionPrompt.${kind}`),
};
