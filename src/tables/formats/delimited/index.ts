import type { Format } from '../format';

export const delimited: Format = {
  open: async (source) => (await import('./openDelimited')).openDelimited(source),
  splitReader: async () => (await import('./textSplit')).readTextSplit,
};
