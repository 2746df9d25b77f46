/** A real Slurm of one node, with files and ports of its own, that listens on the loopback address. */
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { userInfo } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { aptInstall, findProgram } from './programs.mts';

const PACKAGES = ['slurmctld', 'slurmd', 'slurm-client', 'munge'];
const PROGRAMS = ['slurmctld', 'slurmd', 'sbatch', 'munged'];
const PATIENCE_MS = 120_000;

export interface Slurm {
  /** With this environment, Slurm's commands speak to this cluster and no other. */
  env: NodeJS.ProcessEnv;
  stop(): Promise<void>;
}

export async function waitUntil(what: string, isSo: () => boolean): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !isSo(); await sleep(100)) {
    if (Date.now() > deadline) {
      throw new Error(`Gave up waiting until ${what}.`);
    }
  }
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function configuration(folder: string, [controllerPort, nodePort]: number[]): string {
  const { username } = userInfo();
  return `ClusterName=lasso-lens-test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=${controllerPort}
SlurmdPort=${nodePort}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=${folder}/munge.socket
SlurmUser=${username}
SlurmdUser=${username}
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
SlurmctldLogFile=${folder}/slurmctld.log
SlurmdLogFile=${folder}/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=localhost Default=YES State=UP
`;
}

function install(): void {
  if (!PROGRAMS.every((name) => findProgram(name)) && !aptInstall(PACKAGES)) {
    throw new Error(`This needs Slurm on the PATH: sudo apt-get install ${PACKAGES.join(' ')}`);
  }
}

/** Only root gets Slurm installed unasked. `folder` takes all of its files. */
export async function startSlurm(folder: string): Promise<Slurm> {
  install();
  const file = (name: string): string => path.join(folder, name);
  ['state', 'spool'].forEach((name) => mkdirSync(file(name), { recursive: true }));
  writeFileSync(file('munge.key'), randomBytes(128), { mode: 0o600 });
  writeFileSync(file('slurm.conf'), configuration(folder, await freePorts(2)));
  const env = { PATH: process.env.PATH, SLURM_CONF: file('slurm.conf') };

  const daemons: ChildProcess[] = [];
  const start = (program: string, ...args: string[]): void =>
    void daemons.unshift(spawn(program, args, { env, stdio: 'ignore' }));
  const ask = (program: string, ...args: string[]): string =>
    spawnSync(program, args, { env, encoding: 'utf8' }).stdout.trim();

  async function stopDaemons(): Promise<void> {
    for (const daemon of daemons) {
      if (daemon.kill()) {
        await once(daemon, 'exit');
      }
    }
  }

  try {
    const own = {
      socket: 'munge.socket',
      'key-file': 'munge.key',
      'pid-file': 'munge.pid',
      'seed-file': 'munge.seed',
    };
    const flags = Object.entries(own).map(([flag, name]) => `--${flag}=${file(name)}`);
    start('munged', '--foreground', '--force', ...flags);
    await waitUntil('munged listens', () => existsSync(file('munge.socket')));
    start('slurmctld', '-D');
    start('slurmd', '-D', '-N', 'localhost');
    await waitUntil('the node is idle', () => ask('sinfo', '--noheader', '--format=%T') === 'idle');
  } catch (error) {
    await stopDaemons();
    const logs = ['slurmctld.log', 'slurmd.log'].map(file).filter(existsSync);
    logs.forEach((log) => console.error(readFileSync(log, 'utf8')));
    throw error;
  }

  async function stop(): Promise<void> {
    ask('scancel', '--partition=test');
    await waitUntil('no job is left', () => ask('squeue', '--noheader') === '').finally(
      stopDaemons,
    );
  }
  return { env, stop };
}
