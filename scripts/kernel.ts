import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './paths';
import { run } from './run';

const FOLDER = path.join(ROOT, 'src', 'kernel');
/** Some of it is compiled into the kernel. */
export const KERNEL_LIBRARY = 'node_modules/assemblyscript/std';
const SOURCES = path.join(FOLDER, 'assembly');

/** A module says whether its memory is shared, so there is one of each kind. */
const MEMORIES = {
  'kernel.wasm': [],
  'kernel-shared.wasm': ['--enable threads --importMemory --sharedMemory --maximumMemory 65536'],
};

const COMPILING = [
  '--noAssert --uncheckedBehavior always --enable simd',
  // It has no garbage collector, and an allocator of its own.
  '--runtime stub --use __alloc=arena/claim --use __new=arena/newObject',
  // A fault is a trap, with no call to the host.
  '--use abort=',
  // Profiles name the functions.
  '--debug',
  // These are about 64-bit memory, and about calls from the host with vectors. There are neither.
  '--disableWarning 201 --disableWarning 112',
];

/** Inlined, these would crowd the loops that call them. */
const RARELY_CALLED =
  'grow growMemory ask applyRules admit allocate addSample cutOff addFitted keepPart moveAlong quoteIfBlank search';
/** Each of these loops keeps its values in registers only if it is a function of its own. */
const LOOPS = 'fetchWanted indexSome lookUp writeRows nameGroups listRows spellRows copyRows';

const OPTIMIZING = [
  '--debuginfo --enable-simd --enable-threads --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int',
  // So a new instance leaves the tables in a shared memory as they are.
  '--zero-filled-memory',
  // V8 inlines nothing in WebAssembly, so the other small functions are inlined here.
  ...`${RARELY_CALLED} ${LOOPS}`.split(' ').map((name) => `--no-inline=*#${name} --no-inline=*/${name}`),
  '--always-inline-max-function-size 150 -O3 -O3',
];

const modified = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function runTool(tool: string, files: string[], options: string[]): void {
  const args = [path.join(ROOT, 'node_modules', tool), ...files, ...options.flatMap((some) => some.split(' '))];
  run(process.execPath, args, { cwd: SOURCES });
}

/** Compiles the kernel if it has changed. The source reads the files that it gives, and a bundle reads copies beside itself. */
export function buildKernel(): string[] {
  const inputs = [import.meta.filename, ...readdirSync(SOURCES).map((name) => path.join(SOURCES, name))];
  return Object.entries(MEMORIES).map(([name, memory]) => {
    const file = path.join(FOLDER, name);
    if (inputs.every((input) => modified(input) < modified(file))) return file;
    runTool('assemblyscript/bin/asc.js', ['index.ts', '--outFile', file], [...COMPILING, ...memory]);
    runTool('binaryen/bin/wasm-opt', [file, '--output', file], OPTIMIZING);
    return file;
  });
}
