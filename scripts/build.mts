/** Builds dist/: the extension, the command line, the worker, the views and their assets. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import './build-kernels.mts';
import { licencesOf } from './licences.mts';
import { ROOT } from './root.mts';

const DIST = path.join(ROOT, 'dist');
const VIEWS = ['diagram', 'dataset', 'experiment'];

const common: BuildOptions = {
  absWorkingDir: ROOT,
  outdir: DIST,
  bundle: true,
  minify: true,
  logLevel: 'warning',
};

/** The sniffer needs only the encodings' names. Their tables would be loaded by every command. */
const namesOfEncodings: Plugin = {
  name: 'names-of-encodings',
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^@exodus\/bytes\/encoding\.js$/ }, ({ importer, kind, resolveDir }) =>
      path.basename(importer) === 'sniffer.js'
        ? resolve('@exodus/bytes/encoding-lite.js', { kind, resolveDir })
        : undefined,
    );
  },
};

const node: BuildOptions = {
  ...common,
  plugins: [namesOfEncodings],
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
};

/** VS Code loads an extension as CommonJS. */
const extension: BuildOptions = {
  ...node,
  entryPoints: ['src/extension.ts'],
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  external: ['vscode'],
  // The extension host logs an error when a library so much as looks for `navigator`.
  define: { 'import.meta.url': '__moduleUrl', navigator: 'undefined' },
  banner: { js: "const __moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
};

/** Modules can be split, so that a command or a job reads and compiles only what it uses. */
export const commandLineAndWorker: BuildOptions = {
  ...node,
  entryPoints: { cli: 'src/cli/main.ts', worker: 'src/jobs/worker.ts' },
  format: 'esm',
  splitting: true,
  chunkNames: 'chunk-[hash]',
  banner: {
    js: [
      "import { createRequire as __createRequire } from 'node:module';",
      'const require = __createRequire(import.meta.url);',
      "const __dirname = require('node:path').dirname(require('node:url').fileURLToPath(import.meta.url));",
    ].join(''),
  },
};

const views: BuildOptions = {
  ...common,
  entryPoints: VIEWS.map((view) => ({ in: `webview/${view}/main.ts`, out: `webview/${view}` })),
  target: 'chrome132',
  loader: { '.ttf': 'file' },
};

/** Gives the files that went into the bundle. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const { metafile } = await build({ ...options, metafile: true });
  return Object.keys(metafile.inputs).map((file) => path.resolve(ROOT, file));
}

/** Each file of scripts/assets adds something that is not a bundle. */
async function buildAssets(): Promise<void> {
  const folder = new URL('assets/', import.meta.url);
  for (const name of readdirSync(folder).sort()) {
    const { default: write } = await import(new URL(name, folder).href);
    await write(DIST);
  }
}

rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
writeFileSync(path.join(DIST, 'package.json'), '{ "type": "module" }\n');
const [bundles] = await Promise.all([
  Promise.all([extension, commandLineAndWorker, views].map(bundle)),
  buildAssets(),
]);
writeFileSync(path.join(DIST, 'third-party-licences.txt'), licencesOf(bundles.flat()));

// Every page links to its view's style sheet, whether or not the view has rules of its own.
for (const view of VIEWS) {
  writeFileSync(path.join(DIST, 'webview', `${view}.css`), '', { flag: 'a' });
}
