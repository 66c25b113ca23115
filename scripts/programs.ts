import { isBuiltin } from 'node:module';
import { build, type Plugin } from 'rolldown';
import { english } from '../src/messages/en';

const PROGRAMS = { cli: 'src/cli/main.ts', engine: 'src/server/main.ts', worker: 'src/engine/tasks/worker.ts' };
/** Every run needs these libraries. */
const EARLY = ['commander', 'birpc'];

export interface Programs {
  bundledFiles: string[];
  /** What the programs expect to find in `dist`, by its path there. */
  libraries: Record<string, string>;
}

/** V8 reads the English phrases from JSON in a fraction of the time that it takes to compile and merge them. */
const phrasesAsJson: Plugin = {
  name: 'phrases as JSON',
  load: {
    filter: { id: /messages[\\/]en[\\/]index\.ts$/ },
    handler: () => `export const english = /* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(english))});`,
  },
};

/**
 * Bundles the command, the engine's process and its workers. Parsing is most of what a start costs, so whatever is
 * behind an `import()` gets a file of its own. esbuild cannot split CommonJS, which starts sooner than a module does.
 */
export async function buildPrograms(): Promise<Programs> {
  const libraries: Record<string, string> = {};
  const leaveLibraries: Plugin = {
    name: 'leave libraries',
    resolveId: {
      filter: { id: /^[^.\0]/ },
      handler(id, _importer, { isEntry }) {
        if (isEntry || isBuiltin(id) || EARLY.includes(id)) return undefined;
        libraries[`libraries/${id}`] = id;
        return { id: `./libraries/${id}.js`, external: true };
      },
    },
  };
  // One at a time, so that all that a program always needs is in one file.
  const builds = Object.entries(PROGRAMS).map(([name, source]) =>
    build({
      input: { [name]: source },
      platform: 'node',
      transform: { target: 'node20', define: { IS_WORKER: name === 'worker' ? 'true' : 'undefined' } },
      // No module is imported for its effects, so one whose exports a program does not use is left out of it.
      treeshake: { moduleSideEffects: false },
      plugins: [leaveLibraries, phrasesAsJson],
      preserveEntrySignatures: false,
      makeAbsoluteExternalsRelative: false,
      output: {
        dir: 'dist',
        format: 'cjs',
        strict: true,
        // In the same folder, so that `import.meta.dirname` is the same everywhere.
        chunkFileNames: `${name}-[name].js`,
        dynamicImportInCjs: false,
        minify: true,
        charset: 'ascii',
        sourcemap: true,
      },
    }),
  );
  const files = (await Promise.all(builds)).flatMap(({ output }) => output);
  return { bundledFiles: files.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : [])), libraries };
}
