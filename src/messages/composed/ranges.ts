import type { Variant } from '../en';
import { listed, type JoinType } from '../kinds';
import { say, type Values } from '../phrases';
import type { Both } from './parts';

interface Unreadable {
  file: string;
  /** Left out where the source has no lines. */
  line?: number;
  row: number;
  column: string;
  value: string;
  /** Where it could be compared, but not with the other values. */
  scales?: Record<'found' | 'expected', 'number' | 'time' | 'clock'>;
}

/** A key's label, or nothing where the join has no equal part. */
interface Keyed {
  key?: string;
}
interface NthRow extends Keyed {
  n: number;
  of: number;
}
type Pair = NthRow & Values<'sweepPair'>;

interface Alone extends NthRow, Values<'sweepWhy.nothingThere'> {
  type: JoinType;
  reason: Variant<'sweepWhy'>;
  padded: boolean;
}

const ofGroup = ({ key }: Keyed, text: string): string =>
  key === undefined ? text : say('sweep.keyed', { key, text });

const ofRow = ({ key, n, of }: NthRow, text: string): string =>
  ofGroup({ key }, of > 1 ? say('step.numbered', { text, n, of }) : text);

export const ranges = {
  signMeaning: ({ sign, ...columns }: Both<string> & { sign?: Variant<'signMeaning'> }) =>
    say(`signMeaning.${sign ?? 'equal'}`, columns),

  sweepReceive: (step: Keyed & Values<'sweepReceive'>) => ofGroup(step, say('sweepReceive', step)),
  sweepAxis: (step: Keyed & Values<'sweepAxis.any'> & { manner: Variant<'sweepAxis'> }) =>
    ofGroup(step, say(`sweepAxis.${step.manner}`, step)),
  sweepPair: (step: Pair) => ofRow(step, say('sweepPair', step)),
  sweepInside: (step: Pair) => ofRow(step, say('sweepInside', step)),
  sweepReachesBack: (step: Pair) => ofRow(step, say('sweepReachesBack', step)),
  sweepReachesAhead: (step: Pair) => ofRow(step, say('sweepReachesAhead', step)),
  sweepHasPartner: (step: NthRow & Values<'sweepHasPartner'>) => ofRow(step, say('sweepHasPartner', step)),
  sweepAlone(step: Alone) {
    const why = say(`sweepWhy.${step.reason}`, step);
    return ofRow(step, say(step.padded ? 'sweepAlone.padded' : 'sweepAlone.bare', { why, type: step.type }));
  },
  sweepRest: (step: Keyed & Values<'sweepRest'>) => ofGroup(step, say('sweepRest', step)),
  sweepDrop({ type, files, ...step }: Keyed & Both<number> & { type: JoinType; files: Both<string> }) {
    const sides = (['left', 'right'] as const).filter((side) => step[side] > 0);
    const records = sides.map((side) => say('sweepDrop.ofFile', { count: step[side], file: files[side] }));
    const id = type === 'semi' || type === 'anti' ? type : 'alone';
    return ofGroup(step, say(`sweepDrop.${id}`, { type, records: listed('and', records) }));
  },

  cannotCompare({ line, value, scales, ...place }: Unreadable) {
    const text = scales
      ? say(`cannotCompare.${scales.expected}`, { value, found: say(`scale.${scales.found}`) })
      : say('cannotCompare.neither', { value });
    return line === undefined
      ? say('cannotCompare.row', { ...place, text })
      : say('cannotCompare.line', { ...place, line, text });
  },
};
