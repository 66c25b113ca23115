import { message, translate, type Message } from '../messages';
import type { Input, Side } from './description';

/** A line of one of the two inputs. */
export interface Place {
  side: Side;
  line: number;
}

/** A reading option that would help. The CLI names it and the panel offers it. */
export interface Remedy {
  side: Side;
  /** An option with no value is one whose value only the user can know. */
  option: Exclude<keyof Input, 'path'>;
  value?: boolean;
}

/** Something to tell the user, as plain data that can cross a process boundary. */
export interface Problem {
  message: Message;
  place?: Place;
  remedy?: Remedy;
  /** The request was wrong, not the data. */
  usage?: boolean;
}

/** Something that did not stop the join, but that the user should know. */
export interface Finding extends Problem {
  kind: 'short-rows' | 'titles' | 'header' | 'delimiter' | 'many-to-many';
}

export class JoinError extends Error {
  readonly problem: Problem;

  constructor(what: Message, details: Omit<Problem, 'message'> = {}) {
    super(translate(what));
    this.problem = { ...details, message: what };
  }
}

export const cancelled = (): JoinError => new JoinError(message('cancelled'));

export function problemOf(error: unknown): Problem {
  if (error instanceof JoinError) return error.problem;
  return { message: message('unexpected', { detail: error instanceof Error ? error.message : String(error) }) };
}

export const wasCancelled = (error: unknown): boolean => problemOf(error).message.id === 'cancelled';
