import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{editor,services}/**'],
          globalSetup: 'test/build.ts',
          // The default leaves a core idle, which on a small machine is half of them.
          maxWorkers: '100%',
          testTimeout: 60_000,
          // Its modules import each other without extensions, which only a bundler follows.
          server: { deps: { inline: ['jsonc-parser'] } },
        },
      },
      {
        test: {
          name: 'editor',
          include: ['test/editor/**/*.test.ts'],
          globalSetup: 'test/editor/install.ts',
          // Each file starts a VS Code and a browser, and spends much of its time waiting for them.
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
          testTimeout: 240_000,
          hookTimeout: 600_000,
          expect: { poll: { timeout: 60_000 } },
        },
      },
      {
        test: {
          name: 'services',
          include: ['test/services/**/*.test.ts'],
          // Each file starts its own servers.
          fileParallelism: false,
          sequence: { groupOrder: 2 },
          testTimeout: 240_000,
          hookTimeout: 600_000,
          expect: { poll: { timeout: 90_000 } },
        },
      },
    ],
  },
});
