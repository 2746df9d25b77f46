/** Each way of installing must give a product that does its main job away from the checkout. */
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { contributes, icon, main, version } from '../../package.json';
import { packagedExtension } from '../../scripts/tools/vsix.mts';
import { example, fixture, ROOT, scratchFolder } from '../support/files';

const GENERATED = /^(\.git|\.vscode-test|node_modules|dist|out|generated|.*\.vsix|.*\.tgz)$/;

/** The working tree as a fresh clone would have it. */
function freshCopy() {
  const copy = scratchFolder();
  cpSync(ROOT, copy, {
    recursive: true,
    filter: (file) => file === ROOT || !GENERATED.test(path.basename(file)),
  });
  return copy;
}

function node(cwd, ...args) {
  const env = {
    ...process.env,
    npm_config_audit: 'false',
    npm_config_prefer_offline: 'true',
    // vsce's optional keytar then gives up at once, in place of fetching a binary or headers.
    npm_config_build_from_source: 'true',
    npm_config_nodedir: cwd,
  };
  return execFileSync(process.execPath, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args);

const FACETED = {
  design: { kind: 'ar1', n: 30, p: 40, rho: 0 },
  signal: { k: 3, effects: [{ value: 8 }] },
  replicates: 4,
  sweep: { 'design.rho': [0, 0.5] },
  plots: [{ kind: 'mean-fdp', facet: ['design.rho'], outputs: ['facets.svg'] }],
};

/** Uses each part that is loaded on demand: the readers, the fonts, the presets and the workers. */
function expectMainJob({ folder, run }) {
  expect(run('--version').trim()).toBe(version);

  const fit = JSON.parse(run('path', example('diabetes.csv'), '--json', '--out', 'path.pdf'));
  // The order of entry in Efron, Hastie, Johnstone and Tibshirani (2004).
  expect(fit.knots.slice(0, 4).flatMap((knot) => knot.entered)).toEqual(['bmi', 's5', 'bp', 's3']);
  expect(readFileSync(path.join(folder, 'path.pdf'), 'latin1')).toMatch(/^%PDF.*FontFile/s);

  const { runs } = JSON.parse(run('run', 'figure-1', '--workers', '2', '--no-outputs', '--json'));
  expect(runs[0].fdpAtFullPower.mean).toBeGreaterThan(0);

  // In R, these four of lm's p-values are below 0.1 after p.adjust(method = "BH").
  const { selected } = JSON.parse(run('select', example('diabetes.csv'), '--fdr', '0.1', '--json'));
  expect(selected).toEqual(['bmi', 'bp', 's5', 'sex']);

  const workbook = fixture('formats/table.xlsx');
  const { read, variables } = JSON.parse(run('path', workbook, '--missing', 'drop-rows', '--json'));
  expect(read.description).toContain('24 rows');
  expect(variables).toEqual(expect.arrayContaining(['dose', 'count', 'smoker', 'bmi']));

  writeFileSync(path.join(folder, 'facets.lasso.json'), JSON.stringify(FACETED));
  run('run', 'facets.lasso.json');
  const figure = readFileSync(path.join(folder, 'facets.svg'), 'utf8');
  expect(figure.match(/>\([a-z]\)</g)).toEqual(['>(a)<', '>(b)<']);
}

function installedFrom(specifier) {
  const folder = scratchFolder({ 'package.json': '{}' });
  npm(folder, 'install', specifier);
  expect(readdirSync(path.join(folder, 'node_modules')).sort()).toEqual([
    '.bin',
    '.package-lock.json',
    'lasso-lens',
  ]);
  expect(readdirSync(path.join(folder, 'node_modules', 'lasso-lens'))).not.toContain('src');
  return { folder, run: (...args) => npm(folder, 'exec', '--no', '--', 'lasso-lens', ...args) };
}

test('the .vsix is small, whole and free of sources', async () => {
  const archive = readFileSync(await packagedExtension());
  expect(archive.length).toBeLessThan(4_000_000);

  const files = unzipSync(archive);
  // The extension host reads this at every start.
  expect(files['extension/dist/extension.cjs'].length).toBeLessThan(850_000);
  const names = Object.keys(files);
  expect(names.filter((name) => /\.(m?ts|map)$|\/(src|test|node_modules)\//.test(name))).toEqual(
    [],
  );

  const pictures = contributes.walkthroughs[0].steps.flatMap(({ media }) =>
    Object.values(media.image),
  );
  for (const needed of [main, icon, contributes.jsonValidation[0].url, ...pictures]) {
    expect(names).toContain(path.posix.join('extension', needed));
  }

  for (const page of names.filter((name) => name.endsWith('.md'))) {
    const links = Buffer.from(files[page])
      .toString()
      .matchAll(/\]\((?!\w+:)([^)#\s]+)/g);
    for (const [, target] of links) {
      expect(names, page).toContain(path.posix.join(path.posix.dirname(page), target));
    }
  }

  const folder = scratchFolder(files);
  expectMainJob({ folder, run: (...args) => node(folder, 'extension/dist/cli.js', ...args) });
});

test('the tarball of npm pack installs and runs', () => {
  const copy = freshCopy();
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(copy, 'node_modules'), 'junction');
  const tarball = npm(copy, 'pack', '--silent').trim().split('\n').at(-1);
  expectMainJob(installedFrom(path.join(copy, tarball)));
});

test('a git URL installs, builds itself and runs', { timeout: 400_000 }, () => {
  const copy = freshCopy();
  const identity = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const git = (...args) =>
    execFileSync('git', [...identity.flatMap((pair) => ['-c', pair]), ...args], { cwd: copy });
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'The working tree');
  expectMainJob(installedFrom(`git+${pathToFileURL(copy)}`));
});
