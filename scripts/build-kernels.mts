/** Compiles src/numerics/assembly to WebAssembly, as a module that any bundle can import. */
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

const numerics = fileURLToPath(new URL('../src/numerics', import.meta.url));
const sources = readdirSync(path.join(numerics, 'assembly'))
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .map((name) => `assembly/${name}`);

const flags = [
  ['--baseDir', numerics, '--outFile', 'kernels.wasm'],
  ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd,threads'],
  ['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
].flat();

let binary: Uint8Array | string = '';
const { error, stderr } = await asc.main([...sources, ...flags], {
  writeFile: (_name, contents) => {
    binary = contents;
  },
});
if (error) {
  throw new Error(`The kernels did not compile:\n${stderr.toString()}`);
}

mkdirSync(path.join(numerics, 'generated'), { recursive: true });
writeFileSync(
  path.join(numerics, 'generated', 'kernels.ts'),
  `export const KERNELS_BASE64: string = '${Buffer.from(binary).toString('base64')}';\n`,
);
