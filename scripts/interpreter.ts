import { buildSync, type BuildOptions } from 'esbuild';

/** A sandbox's thread, for Node and for an exported page. Each is one file that holds the whole interpreter. */
export function interpreterBundle(): BuildOptions {
  const harness = buildSync({
    entryPoints: ['src/lab/interpreter/harness.ts'],
    bundle: true,
    globalName: 'harness',
    write: false,
  });
  return {
    entryPoints: { 'lab/thread': 'src/app/lab/worker.ts', 'lab/page': 'webview/lab/worker.ts' },
    // Even in Node it is QuickJS's build for browsers, which has no code for reaching files.
    platform: 'browser',
    external: ['node:worker_threads'],
    target: 'es2023',
    sourcemap: false,
    loader: { '.wasm': 'binary' },
    define: { HARNESS: JSON.stringify(harness.outputFiles[0]!.text), 'import.meta.url': '""' },
  };
}
