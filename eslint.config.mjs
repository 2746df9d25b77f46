import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Top to bottom. A folder may import from its own row and the rows below it. */
const LAYERS = [
  ['editor'],
  ['cli'],
  ['jobs'],
  ['figures', 'export'],
  ['experiments'],
  ['data', 'checks'],
  ['solvers', 'theory'],
  ['numerics'],
  ['chart'],
  ['model'],
];

const NO_EDITOR = { regex: '^vscode$', message: 'Only src/editor imports vscode.' };
const NO_NODE = { regex: '^node:', message: 'This code also runs in a webview.' };

function restrict(files, patterns) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

function forbidFolders(folders) {
  return {
    regex: `^(\\.\\./)+(src/)?(${folders.join('|')})(/|$)`,
    message: 'Imports point down only: see docs/architecture.md.',
  };
}

const layerRules = LAYERS.flatMap((row, depth) =>
  row.map((folder) =>
    restrict(
      [`src/${folder}/**`],
      [
        forbidFolders(['webview', 'extension', ...LAYERS.slice(0, depth).flat()]),
        ...(folder === 'editor' ? [] : [NO_EDITOR]),
        ...(folder === 'model' || folder === 'chart' ? [NO_NODE] : []),
      ],
    ),
  ),
);

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test', 'src/numerics/generated'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ['src/**/*.ts', 'webview/**/*.ts', 'scripts/**/*.mts', 'bench/**/*.mts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      eqeqeq: 'error',
    },
  },
  ...layerRules,
  restrict(
    ['webview/**'],
    [
      { regex: '/src/(?!model/|chart/)', message: 'Only src/model and src/chart.' },
      NO_EDITOR,
      NO_NODE,
    ],
  ),
  {
    files: ['src/model/**'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer'] },
  },
);
