import type { Format } from '../format';
import { openDelimited } from './openDelimited';
import { readTextSplit } from './textSplit';

/** Most joins need it, so it is not loaded late. */
export const delimited: Format = { open: openDelimited, splitReader: async () => readTextSplit };
