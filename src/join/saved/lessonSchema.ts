import * as z from 'zod/mini';
import { LANGUAGES } from '../../messages';
import { JOIN_TYPES, type GroupKind } from '../joinTypes';
import { NEEDS, PHASES } from './notes';
import { explained, textOrNumber } from './schemaParts';
import { STRATEGIES } from '../strategies/strategies';

const KINDS = ['matched', 'manyToMany', 'leftOnly', 'rightOnly'] satisfies GroupKind[];

export const prose = z.union([z.string(), z.partialRecord(z.enum(LANGUAGES), z.string())]);
const joinType = z.enum(JOIN_TYPES);
const strategy = z.enum(STRATEGIES);
const key = z.union([textOrNumber(), z.array(textOrNumber()), z.null()]);
const count = z.int().check(z.minimum(0));

const premise = z.strictObject({
  key: explained(z.optional(key), 'The group that must exist. Left out, the group at hand.'),
  kind: explained(z.optional(z.enum(KINDS)), 'What kind of group it must be.'),
  left: explained(z.optional(count), 'How many records it must have from the left file.'),
  right: explained(z.optional(count), 'How many records it must have from the right file.'),
});

export const note = z.strictObject({
  phase: explained(z.enum(PHASES), 'When the note is shown.'),
  step: explained(z.optional(z.int().check(z.minimum(1))), 'Only in this step of a chain.'),
  key: explained(z.optional(key), 'Only for this key: its text, its parts, or null for the records with no key.'),
  type: explained(z.optional(z.union([joinType, z.array(joinType)])), 'Only under these join types.'),
  strategy: explained(z.optional(z.union([strategy, z.array(strategy)])), 'Only under these strategies.'),
  minReducers: explained(z.optional(count), 'Only with at least this many reducers.'),
  given: explained(z.optional(z.array(premise)), 'Only while the data has these groups.'),
  text: explained(prose, 'The note, or one for each language.'),
  try: explained(
    z.optional(z.strictObject({ needs: z.enum(NEEDS), text: prose })),
    'Something to try, which follows the note only where it can be done.',
  ),
});
