/**
 * Compiles src/numerics/assembly to WebAssembly and bundles the second core's thread, into a module
 * that any bundle can import. It also writes the kernels' types.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const numerics = fileURLToPath(new URL('../src/numerics', import.meta.url));
const sources = readdirSync(path.join(numerics, 'assembly'))
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .map((name) => `assembly/${name}`);

const flags = [
  ['--baseDir', numerics, '--outFile', 'bindings.wasm', '--bindings', 'raw'],
  ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd,threads'],
  ['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
].flat();

const generated = path.join(numerics, 'generated');
mkdirSync(generated, { recursive: true });

/** Compiling is most of a build, so it is done only when the sources, flags or compiler change. */
async function compile(): Promise<Buffer> {
  const compiler = new URL('../node_modules/assemblyscript/package.json', import.meta.url);
  const hash = createHash('sha256').update(flags.join()).update(readFileSync(compiler));
  sources.forEach((name) => hash.update(name).update(readFileSync(path.join(numerics, name))));
  const digest = hash.digest('hex');
  const stamp = path.join(generated, 'digest');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest) {
    const { default: asc } = await import('assemblyscript/asc');
    const { error, stderr } = await asc.main([...sources, ...flags], {
      writeFile(name, contents) {
        if (!name.endsWith('.js')) {
          writeFileSync(path.join(generated, path.basename(name)), contents);
        }
      },
    });
    if (error) {
      throw new Error(`The kernels did not compile:\n${stderr.toString()}`);
    }
    writeFileSync(stamp, digest);
  }
  return readFileSync(path.join(generated, 'bindings.wasm'));
}

const [helperThread] = buildSync({
  entryPoints: [path.join(numerics, 'second-core', 'thread.ts')],
  bundle: true,
  minify: true,
  platform: 'node',
  format: 'esm',
  write: false,
}).outputFiles;

const base64 = (contents: Uint8Array): string => Buffer.from(contents).toString('base64');
writeFileSync(
  path.join(generated, 'kernels.ts'),
  `export const KERNELS_BASE64: string = '${base64(await compile())}';
export const HELPER_THREAD_URL: string = 'data:text/javascript;base64,${base64(helperThread.contents)}';
`,
);
