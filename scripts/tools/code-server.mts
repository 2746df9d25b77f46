/** code-server is VS Code's own workbench and extension host, shown in a browser. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { condaEnvironment } from './conda.mts';
import { profileFlags } from './profile.mts';
import { findProgram } from './programs.mts';

const QUIET_FLAGS = [
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
];

/** A program and its first arguments. */
export type Launcher = [string, ...string[]];

export interface ServerOptions {
  profile: string;
  vsix?: string;
  /** Only tests go without one. */
  password?: string;
  /** Leaves workspace trust on, so that folders open in Restricted Mode. */
  restricted?: boolean;
}

export interface Server {
  url: string;
  stop(): Promise<void>;
}

/**
 * An installed code-server, or else conda-forge's, which has no build for Windows.
 * LASSO_LENS_EDITOR=desktop passes over both.
 */
export function findCodeServer(): Launcher | undefined {
  if (process.platform === 'win32' || process.env.LASSO_LENS_EDITOR === 'desktop') {
    return undefined;
  }
  const installed = findProgram('code-server');
  if (installed) {
    return [installed];
  }
  const prefix = condaEnvironment('code-server', ['code-server']);
  // Its own wrapper would take the Node on the PATH, under which the extension host may hang.
  return prefix
    ? [path.join(prefix, 'bin/node'), path.join(prefix, 'share/code-server/out/node/entry.js')]
    : undefined;
}

/** Serves on a free port of the loopback address, until it is stopped or this process ends. */
export async function startCodeServer(
  [program, ...leading]: Launcher,
  { profile, vsix, password, restricted }: ServerOptions,
): Promise<Server> {
  const config = path.join(profile, 'config.yaml');
  const auth = password ? { auth: 'password', password } : { auth: 'none' };
  writeFileSync(config, JSON.stringify({ 'bind-addr': '127.0.0.1:0', ...auth }), { mode: 0o600 });

  const args = [...leading, '--config', config, ...profileFlags(profile)];
  const env = {
    ...process.env,
    XDG_DATA_HOME: profile,
    XDG_CONFIG_HOME: profile,
    EXTENSIONS_GALLERY: '{}',
    // These would override the address and the password.
    PORT: undefined,
    CODE_SERVER_HOST: undefined,
    PASSWORD: undefined,
    HASHED_PASSWORD: undefined,
  };
  if (vsix) {
    execFileSync(program, [...args, '--install-extension', vsix, '--force'], { env });
  }

  const trust = restricted ? [] : ['--disable-workspace-trust'];
  const child = spawn(program, [...args, ...QUIET_FLAGS, ...trust], { env, detached: true });
  const exited = once(child, 'exit');
  const kill = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) {
      process.kill(-child.pid, 'SIGKILL');
    }
  };
  process.on('exit', kill);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => process.exit(1));
  }

  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    const read = (chunk: Buffer): void => {
      log = (log + chunk).slice(-4000);
      const address = /listening on (http:\S+)\s/.exec(log);
      if (address) {
        resolve(address[1]);
      }
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server did not start:\n${log}`)), reject);
  });

  return {
    url,
    async stop() {
      kill();
      await exited;
    },
  };
}
