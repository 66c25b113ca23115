import { message, translate, type Message } from '../messages';
import type { Side } from './sides';
import type { KeyPair } from './keys/keyPairs';
import type { Key } from './keys/keys';
import type { Remedy } from './remedy';

export type { Remedy };

/** A line of one of the two inputs, or a row of its sheet. */
export interface Place {
  side: Side;
  line: number;
  /** The file's name, where the input is a folder. */
  part?: string;
}

/** Something to tell the user, as plain data that can cross a process boundary. */
export interface Problem {
  message: Message;
  place?: Place;
  remedy?: Remedy;
  /** A second remedy, where only the user knows which of two is right. */
  alternative?: Remedy;
  /** The request was wrong, not the data. */
  usage?: boolean;
  /** In a chain, the step that it is about, counted from 0, and the input which that step adds. */
  step?: { index: number; input: string };
}

/** A key group or a line that shows what a finding is about. */
export interface Example {
  key?: Key;
  /** For a near miss, the key on the other side that this one would match. */
  partner?: Key;
  place?: Place;
}

export type FindingKind =
  | 'delimiter'
  | 'header'
  | 'titles'
  | 'blank-rows'
  | 'short-rows'
  | 'set-aside'
  | 'totals'
  | 'units'
  | 'formulas'
  | 'missing-columns'
  | 'unshared-columns'
  | 'unmatched'
  | 'keyless'
  | 'no-match'
  | 'near-miss'
  | 'similar-keys'
  | 'better-key'
  | 'as-of'
  | 'null-word'
  | 'rounded-ids'
  | 'relationship'
  | 'many-to-many'
  | 'fan-out'
  | 'skew';

/** Something that did not stop the join, but that the user should know. It holds for every join type. */
export interface Finding extends Problem {
  kind: FindingKind;
  severity: 'warning' | 'info';
  /** The input that it is about, if only one. */
  side?: Side;
  /** How many input rows it is about. */
  count: number;
  /** The count comes from a sample. */
  estimated?: boolean;
  examples: Example[];
  /** Of similar keys, the best first. */
  pairs?: KeyPair[];
}

export const EXAMPLES_PER_FINDING = 3;

/** The build sets it for worker threads. They show no words, and start sooner without the phrases. */
declare const IS_WORKER: true | undefined;

export class JoinError extends Error {
  readonly problem: Problem;

  constructor(what: Message, details: Omit<Problem, 'message'> = {}) {
    super(typeof IS_WORKER === 'undefined' ? translate(what) : what.id);
    this.problem = { ...details, message: what };
  }
}

export const cancelled = (): JoinError => new JoinError(message('cancelled'));

export function problemOf(error: unknown): Problem {
  if (error instanceof JoinError) return error.problem;
  return { message: message('unexpected', { detail: error instanceof Error ? error.message : String(error) }) };
}

export const wasCancelled = (error: unknown): boolean => problemOf(error).message.id === 'cancelled';
