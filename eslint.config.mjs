import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import tseslint from 'typescript-eslint';

/** Top to bottom. A folder may import from its own row and the rows below it. */
const LAYERS = [
  ['editor'],
  ['cli'],
  ['jobs'],
  ['runtime'],
  ['reports', 'figures', 'export'],
  ['experiments'],
  ['discoveries', 'graph'],
  ['data', 'checks'],
  ['methods'],
  ['solvers', 'theory'],
  ['numerics'],
  ['chart'],
  ['model'],
];

const NO_EDITOR = { regex: '^vscode$', message: 'Only src/editor imports vscode.' };
const NO_NODE = { regex: '^node:', message: 'This code also runs in a webview.' };

/** A flag in a string, but not a CSS variable. */
const SPELLS_FLAG = '/(^|[\\s"“]|[^r]\\()--[a-z]/';

const USE_POWER =
  'This differs between versions of Node. Use power() from src/model/core/power.ts.';

function restrict(files, patterns) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const folder = (name) => `src/${name}`;

/** Judged by where an import resolves to, however it is spelled. */
const ZONES = [
  ...LAYERS.map((row, depth) => ({
    target: row.map(folder),
    from: ['webview', 'src/extension.ts', ...LAYERS.slice(0, depth).flat().map(folder)],
    message: 'Imports point down only: see docs/architecture.md.',
  })),
  {
    target: 'webview',
    from: 'src',
    // The Discoveries and Graph tabs word and draw for themselves, so that their sliders wait for nothing.
    except: ['model', 'chart', 'reports/discoveries', 'reports/graph'],
    message:
      'A webview imports only src/model, src/chart and the reports of discoveries and graphs.',
  },
];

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
  {
    files: ['src/**/*.ts', 'webview/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.js', '.json'] })],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: ZONES }],
      'import-x/no-cycle': ['error', { ignoreExternal: true, includeTypes: true }],
    },
  },
  { ...restrict(['src/*/**'], [NO_EDITOR]), ignores: ['src/editor/**'] },
  restrict(['src/model/**', 'src/chart/**', 'webview/**'], [NO_EDITOR, NO_NODE]),
  {
    files: ['src/**'],
    ignores: ['src/cli/**', 'src/editor/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `Literal[value=${SPELLS_FLAG}], TemplateElement[value.raw=${SPELLS_FLAG}]`,
          message: 'Only src/cli spells a flag. Use mention() from src/model/core/remedy.ts.',
        },
        // Squares, powers of two and BigInts are the same everywhere.
        {
          selector: `:matches(BinaryExpression[operator="**"], AssignmentExpression[operator="**="])[left.value!=2][right.value!=2]:not([left.bigint])`,
          message: USE_POWER,
        },
      ],
    },
  },
  {
    files: ['src/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'pow', message: USE_POWER },
      ],
    },
  },
  {
    files: ['src/model/**'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer'] },
  },
);
