import type { Variant } from '../en';
import { listed, type JoinType } from '../kinds';
import { say, type Values } from '../phrases';
import type { Both } from './parts';

/** A key's label, or nothing for the records that have no key. */
export interface Keyed {
  key?: string;
}
interface NthRow extends Keyed {
  n: number;
  of: number;
}

export const ofGroup = ({ key }: Keyed, text: string): string =>
  key === undefined ? say('step.keyless', { text }) : say('step.keyed', { key, text });

const ofRow = ({ key, n, of }: NthRow, text: string): string =>
  ofGroup({ key }, of > 1 ? say('step.numbered', { text, n, of }) : text);

/** So many records of each file. */
interface OfFiles extends Both<number> {
  files: Both<string>;
}
interface Reducers {
  reducers: number;
}
interface Sorting {
  secondarySort: boolean;
}

const named = ({ files, left, right }: OfFiles) => ({ leftFile: files.left, rightFile: files.right, left, right });
const howMany = ({ reducers }: Reducers) => (reducers === 1 ? 'oneReducer' : 'several');

export const story = {
  station: ({ station }: { station: Variant<'station'> }) => say(`station.${station}`),

  stepStart: (step: OfFiles) => say('stepStart', named(step)),
  stepSplits: (step: OfFiles) =>
    Math.max(step.left, step.right) > 1 ? say('stepSplits.several', named(step)) : say('stepSplits.whole'),
  stepTag: ({ key, ...step }: Keyed & { tag: string; file: string }) =>
    key === undefined ? say('stepTag.keyless') : say('stepTag.keyed', { ...step, key }),
  stepPartition({ key, ...step }: Keyed & Reducers & { hash: number; reducer: number }) {
    if (step.reducers === 1) return say('stepPartition.oneReducer');
    return key === undefined ? say('stepPartition.keyless', step) : say('stepPartition.keyed', { ...step, key });
  },
  stepKeyless: ({ reducers }: Reducers) =>
    reducers === 1 ? say('stepKeyless.oneReducer') : say('stepKeyless.several', { reducer: reducers - 1 }),
  stepSort(step: Reducers & Sorting) {
    const text = say(`stepSort.${howMany(step)}`);
    return step.secondarySort ? say('stepSort.secondary', { text }) : text;
  },
  stepSpill: (step: Reducers) => say(`stepSpill.${howMany(step)}`),
  stepFetch: (step: Reducers & { reducer: number }) =>
    step.reducers === 1 ? say('stepFetch.oneReducer') : say('stepFetch.several', step),
  stepGroup: (step: Sorting & Values<'stepGroup'>) =>
    say(step.secondarySort ? 'stepGroup.secondary' : 'stepGroup', step),

  /** `first` is the file that secondary sort puts first. */
  stepReceive({ key, reducer, left, right, first }: Keyed & Both<number> & { reducer: number; first?: string }) {
    const step = { reducer, count: left + right };
    if (key === undefined) return say('stepReceive.keyless', step);
    if (first !== undefined && left > 0 && right > 0) return say('stepReceive.sorted', { ...step, key, first });
    return say(first === undefined && step.count > 1 ? 'stepReceive.keyed' : 'stepReceive.alike', { ...step, key });
  },
  stepSplit(step: Keyed & OfFiles & Sorting) {
    if (step.key === undefined) return say('stepSplit.keyless');
    const values = { ...named(step), count: step.left + step.right };
    return ofGroup(
      step,
      step.secondarySort && step.left > 0 ? say('stepSplit.secondary', values) : say('stepSplit', values),
    );
  },
  stepPair: (step: NthRow & Values<'stepPair'>) => ofRow(step, say('stepPair', step)),
  stepHasPartner: (step: NthRow & Values<'stepHasPartner'>) => ofRow(step, say('stepHasPartner', step)),
  stepKeptAlone: (step: NthRow & Values<'stepKeptAlone.bare'> & { padded: boolean }) =>
    ofRow(step, say(step.padded ? 'stepKeptAlone.padded' : 'stepKeptAlone.bare', step)),
  stepRest: (step: Keyed & Values<'stepRest'>) => ofGroup(step, say('stepRest', step)),
  stepDropAlone(step: Keyed & OfFiles & { type: JoinType }) {
    const sides = (['left', 'right'] as const).filter((side) => step[side] > 0);
    const records = sides.map((side) => say('stepDropAlone.ofFile', { count: step[side], file: step.files[side] }));
    return ofGroup(step, say('stepDropAlone', { type: step.type, records: listed('and', records) }));
  },
  stepDropWitness: (step: Keyed & Values<'stepDropWitness'>) => ofGroup(step, say('stepDropWitness', step)),
  stepDropMatched: (step: Keyed & Values<'stepDropMatched'>) => ofGroup(step, say('stepDropMatched', step)),

  comparePair: (step: Keyed & Values<'comparePair.orLeftOnce'>) =>
    ofGroup(step, say(step.leftOnce.length > 0 ? 'comparePair.orLeftOnce' : 'comparePair', step)),
  compareAlone: (step: Keyed & Values<'compareAlone'>) => ofGroup(step, say('compareAlone', step)),
  compareRest: (step: Keyed & OfFiles) => ofGroup(step, say('compareRest', named(step))),
};
