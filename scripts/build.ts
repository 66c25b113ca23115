import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { savedJoinJsonSchema } from '../src/join/saved/savedJoin';
import { interpreterBundle } from './interpreter';
import { buildKernel, KERNEL_LIBRARY } from './kernel';
import { thirdPartyNotices } from './notices';
import { buildPrograms } from './programs';

const node = { platform: 'node', target: 'node20' } as const;

const bundles: BuildOptions[] = [
  {
    ...node,
    entryPoints: { extension: 'src/extension/main.ts' },
    external: ['vscode'],
    define: { 'import.meta.url': '__filename' },
    outExtension: { '.js': '.cjs' },
  },
  {
    entryPoints: { 'webview/panel': 'webview/main.tsx', 'webview/handout': 'webview/handout.tsx' },
    charset: 'utf8',
    sourcemap: false,
    target: 'es2023',
    loader: { '.svg': 'text' },
  },
  interpreterBundle(),
];

const bundle = (options: BuildOptions) =>
  build({ bundle: true, outdir: 'dist', minify: true, sourcemap: 'linked', metafile: true, ...options });

rmSync('dist', { recursive: true, force: true });
const [programs, ...results] = await Promise.all([buildPrograms(), ...bundles.map(bundle)]);
chmodSync('dist/cli.js', 0o755);
// A library that was a module may make a `require`, or find its WebAssembly, from its own address.
results.push(
  await bundle({
    ...node,
    entryPoints: programs.libraries,
    define: { 'import.meta.url': 'ownAddress' },
    banner: { js: `const ownAddress = require('node:url').pathToFileURL(__filename).href;` },
    // The default import of a CommonJS file is all that it exports.
    footer: { js: `if (Object.keys(module.exports).join() === 'default') module.exports = module.exports.default;` },
  }),
);
cpSync('node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm', 'dist/libraries/@sqlite.org/sqlite3.wasm');
writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs' }));

for (const file of buildKernel()) cpSync(file, path.join('dist', path.basename(file)));
cpSync('src/hadoop/java', 'dist/java', { recursive: true });
writeFileSync('dist/join.schema.json', JSON.stringify(savedJoinJsonSchema(), undefined, 2));
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  thirdPartyNotices([
    ...programs.bundledFiles,
    ...results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {})),
    KERNEL_LIBRARY,
  ]),
);
