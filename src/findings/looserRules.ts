import { comparedDay, comparedTime, DayOrderEvidence, hasTimeOfDay, readDay, type DayOrder } from '../join/keys/dates';
import { both, opposite, SIDES, type Both, type Side } from '../join/sides';
import { NULL_PART } from '../join/keys/keys';
import { comparedLoosely, plainForm } from '../join/keys/loose';
import { comparedCase, comparedNumber, ignoresCase, isDateRule, withRule, type MatchRule } from '../join/keys/matching';
import type { Samples } from './sampleKeys';

/** Keys such as Item-12 have only a few wordings, and a sample shows them all. */
const FEW_WORDINGS = 20;
/** The share of keys that shows a way of spelling them. */
const HABIT = 0.02;

/** A rule that is not in force, as it would change one part of one side's keys. */
export interface Trial {
  rules: MatchRule[];
  loosen: (text: string, side: Side, part: number) => string;
}

export const LOOSE: Trial = { rules: ['loose'], loosen: (text) => comparedLoosely(comparedCase(plainForm(text))) };

/** One part of the key: the rules that it has, and its sampled texts. */
interface Part extends Both<string[]> {
  inForce: MatchRule[];
  all: string[];
}

/**
 * The rules that could bring sampled keys together, each with its readings. Only dates can have two.
 * Keys that are all spelt in one way stay apart under any rule, and then no pass over the groups is needed.
 */
export function looserRules(samples: Samples, inForce: MatchRule[][]): Trial[][] {
  const parts = inForce.map((rules, part): Part => {
    const textsOf = (sides: keyof Samples): string[] =>
      samples[sides].keys.map((key) => key.parts[part]!).filter((text) => text !== NULL_PART);
    const [matched, alone] = [textsOf('both'), both(textsOf)];
    return {
      inForce: rules,
      ...both((side) => matched.concat(alone[side])),
      all: matched.concat(alone.left, alone.right),
    };
  });
  const isSample = Object.values(samples).some(({ scale }) => scale > 1);
  return [
    parts.some((part) => !part.inForce.includes('number') && mixesNumbers(part.all))
      ? [{ rules: ['number'], loosen: comparedNumber } satisfies Trial]
      : [],
    dateTrials(parts),
    parts.some((part) => !ignoresCase(part.inForce) && mixesCase(part.all))
      ? [{ rules: ['case'], loosen: comparedCase } satisfies Trial]
      : [],
    parts.some((part) => !part.inForce.includes('loose') && mixesSpellings(part, isSample)) ? [LOOSE] : [],
  ].filter((readings) => readings.length > 0);
}

export function together(trials: Trial[]): Trial {
  return {
    rules: trials.flatMap(({ rules }) => rules),
    loosen: (text, side, part) => trials.reduce((looser, { loosen }) => loosen(looser, side, part), text),
  };
}

const isDigit = (character: string): boolean => character >= '0' && character <= '9';

/** Texts that differ only in their digits, and not in those of a time zone or an exponent. */
function haveOneShape(texts: string[]): boolean {
  const [first = ''] = texts;
  const [, zone, exponent] = /:[\d.]+ ?([-+][\d:]+)$|(e[-+]?\d+)$/i.exec(first.slice(-32)) ?? [];
  return texts.every((text) => {
    if (text.length !== first.length || !text.endsWith(zone ?? exponent ?? '')) return false;
    for (let at = 0; at < text.length; at++) {
      if (text[at] !== first[at] && !(isDigit(text[at]!) && isDigit(first[at]!))) return false;
    }
    return true;
  });
}

function mixesNumbers(texts: string[]): boolean {
  const mayChange = (text: string): boolean => text[0]! <= '9' && /^[-+0]|[.e]/i.test(text);
  return texts.some((text) => mayChange(text) && comparedNumber(text) !== text) && !haveOneShape(texts);
}

function mixesCase(texts: string[]): boolean {
  const whole = texts.join('\n');
  if (whole === comparedCase(whole) || whole === whole.toUpperCase()) return false;
  const wordings = [...new Set(whole.replace(/\d+/g, '').split('\n'))];
  return wordings.length > FEW_WORDINGS || new Set(wordings.map(comparedCase)).size < wordings.length;
}

/** Punctuation, spaces, Latin letters with accents and full-width forms. */
const LOOSENED = /[\p{P}\s\u00c0-\u024f\u1e00-\u1eff\uff01-\uffee]/gu;

const loosenedIn = (texts: string[]): string[] => texts.join('').match(LOOSENED) ?? [];

/** Of a sample, only a habit counts: a character that one side often has, and the other never. */
function mixesSpellings(part: Part, isSample: boolean): boolean {
  if (!isSample) return loosenedIn(part.all).length > 0;
  const used = both((side) => loosenedIn(part[side]));
  return SIDES.some((side) => {
    const ofOther = new Set(used[opposite(side)]);
    return used[side].filter((character) => !ofOther.has(character)).length > HABIT * part[side].length;
  });
}

function isDate(text: string): boolean {
  const { dmy, mdy } = readDay(text);
  return (dmy ?? mdy) !== undefined;
}

/** The dates of one part of the key. */
interface Dates {
  texts: string[];
  sidesWithTimes: number;
  evidence: Both<DayOrderEvidence>;
  isSpeltAlike: boolean;
}

function datesOf(part: Part): Dates | undefined {
  const isByTime = part.inForce.includes('time');
  const texts = part.inForce.some(isDateRule) && !isByTime ? [] : part.all.filter(isDate);
  if (texts.length === 0) return undefined;
  const evidence = both((side) => {
    const column = new DayOrderEvidence();
    for (const text of part[side]) column.add(text);
    return column;
  });
  return {
    texts,
    sidesWithTimes: SIDES.filter((side) => part[side].some(hasTimeOfDay)).length,
    evidence,
    isSpeltAlike: isByTime || (haveOneShape(texts) && evidence.left.order === evidence.right.order),
  };
}

function dateTrials(parts: Part[]): Trial[] {
  const ofPart = parts.map(datesOf);
  const dates = ofPart.filter((one) => one !== undefined);
  // Days are right where days meet times. Where both sides have times, they would pair every hour with every other.
  const daysMeetTimes = Math.max(...dates.map(({ sidesWithTimes }) => sidesWithTimes)) === 1;
  if (!daysMeetTimes && dates.every(({ isSpeltAlike }) => isSpeltAlike)) return [];

  const isByTime = !daysMeetTimes && dates.some(({ texts }) => texts.some((text) => text.includes(':')));
  const [unit, compared] = isByTime ? (['time', comparedTime] as const) : (['date', comparedDay] as const);
  const columns = dates.flatMap(({ evidence }) => [evidence.left, evidence.right]);
  const trial = (stated?: DayOrder): Trial => {
    // A column that objects to a stated order would stop the join, unless each side's is fixed.
    if (stated && columns.some((column) => column.objectionTo(stated))) {
      const order = both((side) => dates[0]!.evidence[side].order ?? stated);
      return {
        rules: withRule([unit], `date:${order.left},${order.right}`),
        loosen: (text, side) => compared(text, { order: order[side], isFixed: true }),
      };
    }
    return {
      rules: stated ? withRule([unit], `date:${stated}`) : [unit],
      loosen: (text, side, part) => compared(text, { order: ofPart[part]?.evidence[side].order ?? stated }),
    };
  };
  return columns.some(({ unreadable }) => unreadable !== undefined) ? [trial('dmy'), trial('mdy')] : [trial()];
}
