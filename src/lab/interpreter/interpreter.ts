import variant from '@jitl/quickjs-wasmfile-release-sync';
import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  Scope,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
} from 'quickjs-emscripten-core';
import { MIB } from '../../join/limits';
import { message, type Message } from '../../messages';
import type { Remark } from '../attempt';
import { LAB_LIMITS } from '../exercise';
import type { Watch } from '../sandbox';
import { readJournal, verbatim, type Allowance, type Call, type Task } from './journal';
import { lineIn, lineWith, loopFrom, MODULE } from './lines';

/** `harness.ts`, which the build compiles to a script that defines `harness`. */
declare const HARNESS: string;

const PAGE_BYTES = 64 * 1024;
/** Past the limit, this leaves room to make the error that names the line. */
const RESERVE_BYTES = 16 * MIB;

const TOO_MUCH_MEMORY = message('answerTooLarge', { mebibytes: LAB_LIMITS.memoryBytes / MIB });
const TOO_SLOW = message('answerTooSlow', { seconds: LAB_LIMITS.seconds });

let compiled: WebAssembly.Module | undefined;

export interface Host {
  /** Small enough to be reached before the thread's own stack runs out, after which the line cannot be known. */
  stackBytes: number;
  watch(watch?: Watch): void;
}

export interface TaskOutcome {
  /** What was logged while the module loaded. */
  loading: Remark[];
  calls: Call[];
  /** It came during the last of the calls, if there are any. */
  fault?: Remark;
}

class Stopped extends Error {
  constructor(
    readonly text: Message,
    readonly line?: number,
  ) {
    super(text.id);
  }
}

/**
 * Runs one answer in QuickJS, in a WebAssembly memory of its own. The answer is given no way out: its whole world is
 * the language's built-ins and the harness. After a fault, an interpreter is of no more use.
 */
export class Interpreter {
  private millisecondsLeft = 1000 * LAB_LIMITS.seconds;
  private deadline = Infinity;
  /** The first limit that was passed. It holds even if the answer catches the exception. */
  private stopped?: Stopped;
  /** Where the running function starts, for a fault that has no line of its own. */
  private firstLine?: number;

  private constructor(
    private readonly quickJs: QuickJSWASMModule,
    private readonly source: string,
    private readonly host: Host,
  ) {}

  static async open(source: string, host: Host): Promise<Interpreter> {
    // QuickJS's own limit cannot see the sizes of blocks here. So the memory starts at the limit, at no cost until it
    // is touched, and any growth is past it.
    const initial = LAB_LIMITS.memoryBytes / PAGE_BYTES;
    const wasmMemory = new WebAssembly.Memory({ initial, maximum: initial + RESERVE_BYTES / PAGE_BYTES });
    const wasmModule = (compiled ??= new WebAssembly.Module(wasm));
    const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule, wasmMemory }));
    const interpreter = new Interpreter(quickJs, source, host);
    const grow = wasmMemory.grow.bind(wasmMemory);
    wasmMemory.grow = (pages) => {
      interpreter.stop(TOO_MUCH_MEMORY);
      return grow(pages);
    };
    return interpreter;
  }

  /** As on Hadoop, each task loads the module afresh, and shares no variable with another. */
  run(name: Task['name'], taskJson: string, allowance: Allowance): TaskOutcome {
    const scope = new Scope();
    const context = this.newContext(scope);
    const readBack = this.install(context, scope, allowance);
    let fault: Remark | undefined;
    this.deadline = performance.now() + this.millisecondsLeft;
    try {
      this.enter(undefined);
      const work = this.load(context, scope, name);
      this.enter(context.getProp(work, 'lineNumber').consume((line) => context.getNumber(line)) || undefined);
      const task = scope.manage(context.newString(taskJson));
      this.valueOf(context, scope, context.callFunction(readBack.run, context.undefined, work, task));
      if (this.stopped) throw this.stopped;
    } catch (error) {
      const { text, line = this.firstLine } = this.explain(error);
      fault = { kind: 'error', text, line: text === TOO_SLOW ? loopFrom(this.source, line ?? 1) : line };
      // The interpreter was left in the middle of its work, and cannot be asked anything.
      if (!(error instanceof Stopped)) return { loading: [], calls: [], fault };
    } finally {
      this.millisecondsLeft = this.deadline - performance.now();
      this.host.watch();
    }
    context.runtime.removeInterruptHandler();
    const journal = readBack.journal();
    if (!fault && this.stopped) fault = { kind: 'error', text: this.stopped.text, line: this.firstLine };
    if (!fault) scope.dispose();
    return { ...readJournal(journal), fault };
  }

  private stop(text: Message, line?: number): Stopped {
    return (this.stopped ??= new Stopped(text, line));
  }

  private enter(firstLine: number | undefined): void {
    this.firstLine = firstLine;
    this.host.watch({ milliseconds: this.deadline - performance.now(), line: firstLine });
  }

  private newContext(scope: Scope): QuickJSContext {
    const runtime = scope.manage(this.quickJs.newRuntime({ maxStackSizeBytes: this.host.stackBytes }));
    this.deadline = Infinity;
    runtime.setInterruptHandler(() => {
      if (performance.now() > this.deadline) this.stop(TOO_SLOW);
      return this.stopped !== undefined;
    });
    runtime.setModuleLoader((name) => ({
      error: this.stop(message('answerImports', { name }), lineWith(this.source, name)),
    }));
    return scope.manage(runtime.newContext());
  }

  private install(context: QuickJSContext, scope: Scope, allowance: Allowance) {
    const start = this.valueOf(context, scope, context.evalCode(`(() => {${HARNESS}; return harness.start})()`));
    const overflow = context.newFunction('overflow', (stack) => {
      this.stop(message('answerTooLoud'), lineIn(context.getString(stack)));
    });
    const args = [context.newString(JSON.stringify(allowance)), overflow].map((handle) => scope.manage(handle));
    const harness = this.valueOf(context, scope, context.callFunction(start, context.undefined, args));
    const [run, journal] = ['run', 'journal'].map((name) => scope.manage(context.getProp(harness, name)));
    return {
      run: run!,
      journal: (): string =>
        context.getString(this.valueOf(context, scope, context.callFunction(journal!, context.undefined))),
    };
  }

  private load(context: QuickJSContext, scope: Scope, name: Task['name']): QuickJSHandle {
    const loading = this.valueOf(context, scope, context.evalCode(this.source, MODULE, { type: 'module' }));
    context.runtime.executePendingJobs().dispose();
    const state = context.getPromiseState(loading);
    if (state.type === 'pending') throw this.stop(message('answerNeverLoads'));
    const exports = state.type === 'fulfilled' && state.notAPromise ? loading : this.valueOf(context, scope, state);
    const work = scope.manage(context.getProp(exports, name));
    if (context.typeof(work) !== 'function') throw this.stop(message('answerLacks', { name }));
    return work;
  }

  private valueOf(
    context: QuickJSContext,
    scope: Scope,
    result: { value: QuickJSHandle; error?: undefined } | { error: QuickJSHandle },
  ): QuickJSHandle {
    if (!result.error) return scope.manage(result.value);
    const { error } = result;
    const isObject = context.typeof(error) === 'object' && !context.sameValue(error, context.null);
    const stack = isObject ? context.getString(context.getProp(error, 'stack')) : '';
    if (this.stopped) throw new Stopped(this.stopped.text, this.stopped.line ?? lineIn(stack));
    const text = context.getString(error);
    if (text.includes('stack overflow')) throw this.stop(message('answerTooDeep'), lineIn(stack));
    throw this.stop(
      /^InternalError: (string too long|out of memory)/.test(text) ? TOO_MUCH_MEMORY : verbatim(text),
      lineIn(stack),
    );
  }

  private explain(error: unknown): Stopped {
    if (error instanceof Stopped) return error;
    // Some built-ins recurse without looking at QuickJS's stack, and so use up the host's. Firefox has its own name for it.
    const isDeep = error instanceof RangeError || (error as Error).name === 'InternalError';
    return this.stop(isDeep ? message('answerTooDeep') : message('answerCrashed', { detail: String(error) }));
  }
}
