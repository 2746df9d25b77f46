/** Runs the built command line in a new process. */
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import type { Bench } from './suite.mts';

/**
 * Makes a process end by printing its peak resident memory, in kB, as a last line. On Linux `maxRSS`
 * would start from that of the benchmark itself.
 */
const TELL_PEAK = `import { readFileSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  const peak = () => process.platform !== 'linux' ? process.resourceUsage().maxRSS :
    parseInt(readFileSync('/proc/self/status', 'utf8').split('VmHWM:')[1]);
  if (isMainThread) process.on('exit', () => console.log(peak()));`;

/** Node compiles and collects garbage on other threads, which this puts on the same core. */
const ON_ONE_CORE = ['taskset', '--cpu-list', '0'];
const canPin = spawnSync(ON_ONE_CORE[0], [...ON_ONE_CORE.slice(1), 'true']).status === 0;

interface Launch {
  nodeFlags?: string[];
  /** It takes effect where there is `taskset`, as on Linux. */
  oneCore?: boolean;
}

export function runCommand(bench: Bench, words: string[], launch: Launch = {}): string {
  const [program, ...rest] = [
    ...(launch.oneCore && canPin ? ON_ONE_CORE : []),
    process.execPath,
    ...(launch.nodeFlags ?? []),
    path.join(bench.root, 'dist', 'cli.js'),
    ...words,
  ];
  return execFileSync(program, rest, { encoding: 'utf8', maxBuffer: 1 << 28 });
}

interface Measured {
  /** In seconds, as the command reports them. */
  timings: { read: number; solve: number };
  peakMegabytes: number;
}

export function runMeasured(bench: Bench, words: string[], launch: Launch = {}): Measured {
  const nodeFlags = ['--import', `data:text/javascript,${encodeURIComponent(TELL_PEAK)}`];
  const output = runCommand(bench, [...words, '--json'], { ...launch, nodeFlags });
  const cut = output.trimEnd().lastIndexOf('\n');
  return {
    timings: JSON.parse(output.slice(0, cut)).timings,
    peakMegabytes: Math.round((1024 * Number(output.slice(cut))) / 1e6),
  };
}
