// This runs inside the interpreter, where it calls the student's functions and writes down what they do.
// Crossing to the host for each `emit` would take longer than all the rest. The answer may replace any built-in, so the
// journal is only ever added to with text made from primitives.
import type { Allowance, Entry, Misuse, Task } from './journal';

type Work = (...args: unknown[]) => unknown;

const { parse, stringify } = JSON;
const { isArray } = Array;
const { Error: NativeError, InternalError } = globalThis as unknown as Record<
  'Error' | 'InternalError',
  ErrorConstructor
>;
const ITERATOR = Object.getPrototypeOf(Object.getPrototypeOf([].values())) as object;

class Misused extends TypeError {
  constructor(
    readonly misuse: Misuse,
    readonly given: unknown,
  ) {
    super(misuse);
  }
}

/** As a console would show it. */
function describe(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof NativeError) return String(value);
  if (Symbol.toStringTag in value && !(value instanceof Map || value instanceof Set))
    return `[${String(value[Symbol.toStringTag])}]`;
  try {
    return stringify(value, (_, part: unknown) => (part instanceof Map || part instanceof Set ? [...part] : part));
  } catch {
    return '[object]';
  }
}

function cellJson(cell: unknown): string {
  if (typeof cell === 'string') return stringify(cell);
  if (cell === null || cell === undefined) return 'null';
  if (typeof cell === 'number' || typeof cell === 'bigint' || typeof cell === 'boolean') return `"${cell}"`;
  throw new Misused('cell', cell);
}

/** `overflow` tells the host, since the answer could catch an exception. */
export function start(allowanceJson: string, overflow: (stack: string) => void) {
  const left = parse(allowanceJson) as Allowance;
  const remarksLeft = { log: left.remarks, error: left.remarks };
  let journal = '';

  const write = (entry: Entry, text = ''): void => void (journal += `${entry}${text}\n`);

  function spend(length: number): void {
    if (--left.outputs >= 0 && (left.characters -= length) >= 0) return;
    const error = new InternalError('too much output');
    overflow(error.stack!);
    throw error;
  }

  function remark(kind: 'log' | 'error', text: string, cause?: unknown): void {
    if (remarksLeft[kind]-- <= 0) return;
    const { stack } = Object(kind === 'log' ? new NativeError() : cause) as Error;
    const fields = [kind, text.slice(0, 1000), stack, cause instanceof Misused ? cause.misuse : ''];
    let json = '';
    for (let n = 0; n < fields.length; n++) json += `${n === 0 ? '' : ','}${stringify(`${fields[n]}`)}`;
    write('!', `[${json}]`);
  }

  function log(...values: unknown[]): void {
    const text = remarksLeft.log > 0 ? values.map(describe).join(' ') : '';
    spend(0);
    remark('log', text);
  }
  Object.assign(globalThis, { console: { log, info: log, debug: log, warn: log, error: log, table: log, dir: log } });

  function emit(json: string): void {
    spend(json.length);
    write('>', json);
  }

  function emitPair(key: unknown, value: unknown): void {
    if (typeof key !== 'string') throw new Misused('key', key);
    const json = stringify(value) as string | undefined;
    if (json === undefined) throw new Misused('value', value);
    emit(`${stringify(key)}\t${json}`);
  }

  function emitRow(row: unknown, ...others: unknown[]): void {
    if (!isArray(row) || others.length > 0) throw new Misused('row', row);
    let json = '';
    for (let n = 0; n < row.length; n++) json += n === 0 ? cellJson(row[n]) : `,${cellJson(row[n])}`;
    emit(`[${json}]`);
  }

  /** As on Hadoop, a second walk finds nothing. */
  class Values {
    readonly #values: unknown[];
    #taken = 0;
    #hasEnded = false;
    #wasMisread = false;

    constructor(values: unknown[]) {
      this.#values = values;
    }

    next(): IteratorResult<unknown> {
      if (this.#taken < this.#values.length) {
        write('<');
        return { done: false, value: this.#values[this.#taken++] };
      }
      if (this.#hasEnded) this.#misread();
      this.#hasEnded = true;
      return { done: true, value: undefined };
    }

    get length(): undefined {
      return this.#misread();
    }

    get 0(): undefined {
      return this.#misread();
    }

    #misread(): undefined {
      if (!this.#wasMisread) write('?');
      this.#wasMisread = true;
    }
  }
  Object.setPrototypeOf(Values.prototype, ITERATOR);

  function run(work: Work, taskJson: string): void {
    const task = parse(taskJson) as Task;
    for (let n = 0; n < task.inputs.length; n++) {
      write('#');
      try {
        const returned =
          task.name === 'map'
            ? work(task.inputs[n], task.file, emitPair)
            : work(task.inputs[n]![0], new Values(task.inputs[n]![1]), emitRow);
        // Its exceptions would be lost, and a generator would not even start.
        const { [Symbol.toStringTag]: kind = '' } = Object(returned) as { [Symbol.toStringTag]?: string };
        if (/^(Promise|(Async)?Generator)$/.test(kind)) throw new Misused('deferred', task.name);
      } catch (error) {
        // With no memory left for an error, the interpreter throws null.
        if (error === null || error instanceof InternalError) throw error;
        remark('error', describe(error instanceof Misused ? error.given : error), error);
      }
    }
  }

  return { run, journal: () => journal };
}
