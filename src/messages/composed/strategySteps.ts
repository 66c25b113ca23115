import { listed } from '../kinds';
import { say, type Values } from '../phrases';
import { ofGroup, type Keyed } from './story';

interface Bits {
  bits: number[];
}
const listOf = ({ bits }: Bits) => ({ bits: listed('comma', bits.map(String)), count: bits.length });

export const strategySteps = {
  stepProbe({ key, ...step }: Keyed & Omit<Values<'stepProbe.found'>, 'key'>) {
    if (key === undefined) return say('stepProbe.keyless', step);
    return say(step.found > 0 ? 'stepProbe.found' : 'stepProbe.none', { ...step, key });
  },
  stepMapperWrites(
    step: Values<'stepMapperWrites.once'> & { pair?: Values<'stepPair'>; isMatched: boolean; padded: boolean },
  ) {
    if (step.pair) return say('stepMapperWrites.pair', { ...step.pair, part: step.part });
    return say(`stepMapperWrites.${step.isMatched ? 'once' : step.padded ? 'padded' : 'bare'}`, step);
  },
  stepMapperDrops: (step: Values<'stepMapperDrops.alone'> & { isMatched: boolean }) =>
    say(step.isMatched ? 'stepMapperDrops.matched' : 'stepMapperDrops.alone', step),
  stepKeyInMappers: (step: Keyed & Values<'stepKeyInMappers'>) => ofGroup(step, say('stepKeyInMappers', step)),

  stepSetBits: (step: Bits & { key: string }) => say('stepSetBits', { key: step.key, ...listOf(step) }),
  /** `clear` is a bit of the key's that is 0. */
  stepTestBits({
    key,
    clear,
    isFalse,
    file,
    ...step
  }: Keyed & Bits & { file: string; clear?: number; isFalse: boolean }) {
    if (key === undefined) return say('stepTestBits.keyless');
    if (clear !== undefined) return say('stepTestBits.clear', { key, clear, file });
    return say(isFalse ? 'stepTestBits.false' : 'stepTestBits.set', { key, file, ...listOf(step) });
  },
  stepKeyRuledOut: (step: Keyed & Values<'stepKeyRuledOut'>) => ofGroup(step, say('stepKeyRuledOut', step)),

  stepNoneHot({ keys, reducers }: { keys: number; reducers: number }) {
    if (reducers === 1) return say('stepNoneHot.oneReducer');
    return keys > 0 ? say('stepNoneHot.onStage', { keys }) : say('stepNoneHot');
  },
  stepCount({ key, others, ...step }: Keyed & Values<'stepCount.keyless'> & { others: number }) {
    const text = key === undefined ? say('stepCount.keyless', step) : say('stepCount.keyed', { ...step, key });
    return others > 0 ? say('stepCount.andOthers', { text, others }) : text;
  },
  stepDeal: ({ key, salts, ...step }: Keyed & { file: string; count: number; salts: number }) =>
    ofGroup({ key }, say('stepDeal', { ...step, last: salts - 1 })),
  stepPartitionSalted: (step: Keyed & Values<'stepPartitionSalted'>) => ofGroup(step, say('stepPartitionSalted', step)),
  stepKeySalted: ({ key, salts, copied }: Keyed & { salts: number; copied?: string }) =>
    ofGroup(
      { key },
      copied === undefined ? say('stepKeySalted', { salts }) : say('stepKeySalted.copied', { salts, copied }),
    ),
};
