import { rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { savedJoinJsonSchema } from '../src/join/savedJoin';
import { thirdPartyNotices } from './notices';

const node = { platform: 'node', target: 'node20' } as const;

const requireInModule =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const bundles: BuildOptions[] = [
  {
    ...node,
    entryPoints: {
      cli: 'src/cli/main.ts',
      engine: 'src/engine/server/main.ts',
    },
    // Split, so that a library is only loaded by the join that needs it.
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    banner: { js: `#!/usr/bin/env node\n${requireInModule}` },
  },
  {
    ...node,
    entryPoints: { worker: 'src/engine/threads/worker.ts' },
    format: 'iife',
    banner: { js: requireInModule },
  },
  {
    ...node,
    entryPoints: { extension: 'src/extension/main.ts' },
    external: ['vscode'],
    outExtension: { '.js': '.cjs' },
  },
  {
    entryPoints: { 'webview/panel': 'webview/main.tsx', 'webview/handout': 'webview/handout.tsx' },
    charset: 'utf8',
    sourcemap: false,
    target: 'es2023',
    loader: { '.svg': 'text' },
  },
];

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all(
  bundles.map((options) =>
    build({ bundle: true, outdir: 'dist', minify: true, sourcemap: 'linked', metafile: true, ...options }),
  ),
);
writeFileSync('dist/join.schema.json', JSON.stringify(savedJoinJsonSchema(), undefined, 2));
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  thirdPartyNotices(results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}))),
);
