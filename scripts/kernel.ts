import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './paths';
import { run } from './run';

/** The source reads it from here, and the bundles from beside themselves. */
export const KERNEL = path.join(ROOT, 'src', 'kernel', 'kernel.wasm');
/** Some of it is compiled into the kernel. */
export const KERNEL_LIBRARY = 'node_modules/assemblyscript/std';
const SOURCES = path.join(path.dirname(KERNEL), 'assembly');

const COMPILING = [
  '--noAssert --uncheckedBehavior always --enable simd',
  // Its allocator only ever adds, until the host resets it.
  '--runtime stub',
  // With no memory left, it traps.
  '--use abort=',
  // Profiles name the functions.
  '--debug',
  // These are about 64-bit memory, and about calls from the host with vectors. There are neither.
  '--disableWarning 201 --disableWarning 112',
];

/** Inlined, these would crowd the loops that call them. */
const RARELY_CALLED =
  'grow ask applyRules admit allocate addSample cutOff addFitted keepPart moveAlong quoteIfBlank search';
/** Each of these loops keeps its values in registers only if it is a function of its own. */
const LOOPS = 'fetchWanted indexSome lookUp writeRows nameGroups listRows spellRows copyRows';

const OPTIMIZING = [
  '--debuginfo --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int',
  // V8 inlines nothing in WebAssembly, so the other small functions are inlined here.
  ...`${RARELY_CALLED} ${LOOPS}`.split(' ').map((name) => `--no-inline=*#${name} --no-inline=*/${name}`),
  '--always-inline-max-function-size 150 -O3 -O3',
];

const modified = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function runTool(tool: string, files: string[], options: string[]): void {
  const args = [path.join(ROOT, 'node_modules', tool), ...files, ...options.flatMap((some) => some.split(' '))];
  run(process.execPath, args, { cwd: SOURCES });
}

/** Compiles the kernel from AssemblyScript, if it has changed. */
export function buildKernel(): void {
  const inputs = [import.meta.filename, ...readdirSync(SOURCES).map((name) => path.join(SOURCES, name))];
  if (inputs.every((input) => modified(input) < modified(KERNEL))) return;
  runTool('assemblyscript/bin/asc.js', ['index.ts', '--outFile', KERNEL], COMPILING);
  runTool('binaryen/bin/wasm-opt', [KERNEL, '--output', KERNEL], OPTIMIZING);
}
