// Imports run one way. docs/architecture.md says what each layer is for.
const LAYERS = [
  'messages',
  'join',
  'lab',
  'kernel',
  'tables',
  'engine',
  'findings',
  'hadoop',
  'app',
  '(cli|server|extension)',
];
const STAGES = '(map|partition|shuffle|reduce)\\.ts';
const ENGINE_LAYERS = ['runtime/', 'intermediate/', STAGES, 'tasks/', 'phases/', 'results/', 'strategies/'];

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

/** Each may import only those before it. */
const inLayers = (paths) => paths.slice(0, -1).map((path, n) => rule('layers', { path }, { path: paths.slice(n + 1) }));

export default {
  forbidden: [
    rule('no-circle', {}, { circular: true }),
    ...inLayers(LAYERS.map((layer) => `^src/${layer}/`)),
    ...inLayers(ENGINE_LAYERS.map((layer) => `^src/engine/${layer}`)),
    rule(
      'fronts-are-apart',
      { path: '^src/(cli|server|extension)/' },
      { path: '^src/(cli|server|extension)/', pathNot: '^src/$1/' },
    ),
    rule('webview', { path: '^webview/' }, { path: '^src/', pathNot: '^src/(messages/|join/|lab/|protocol\\.ts)' }),
    rule(
      'runs-in-a-browser',
      { path: '^(webview/|src/(messages/|join/|lab/|protocol\\.ts))' },
      { dependencyTypes: ['core'] },
    ),
    rule('only-the-extension-knows-vscode', { pathNot: '^src/extension/' }, { path: '(^|/)vscode(/|$)' }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
