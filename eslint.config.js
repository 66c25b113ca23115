import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const forbid = (...group) => ({ 'no-restricted-imports': ['error', { patterns: [{ group }] }] });

export default defineConfig(
  { ignores: ['dist', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['src/**', 'webview/**', 'scripts/**/*.ts'],
    ignores: ['**/*.{json,css,java,xml}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
      // An async method with no await is how an interface's errors become rejections.
      '@typescript-eslint/require-await': 'off',
    },
  },
  // The layers of docs/architecture.md.
  { files: ['src/**/*.ts'], ignores: ['src/extension/**'], rules: forbid('vscode') },
  {
    files: ['src/join/**/*.ts', 'src/messages/**/*.ts', 'webview/**/*.{ts,tsx}'],
    rules: forbid('vscode', 'node:*', '**/engine/*', '**/tables/*', '**/extension/*'),
  },
);
