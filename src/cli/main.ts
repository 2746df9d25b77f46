#!/usr/bin/env node
/**
 * The entry point of dist/cli.js. It handles no signal, except for the moment in which files are
 * replaced. So Ctrl-C ends even a busy process at once, in the way that shells and make expect.
 */
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { InputError } from '../model/core/errors';
import type { CommandDefinition } from './command';
import { implement } from './invoke';
import { printError } from './output';
import { needsRestart, restart } from './restart';
import { withFlags } from './terms';

const EXIT_FAULT = 1;
const EXIT_BAD_INPUT = 2;

interface Entry {
  summary: string;
  load(): Promise<{ command: CommandDefinition }>;
}

const COMMANDS: Record<string, Entry> = {
  boundary: {
    summary: 'The lowest FDP that the Lasso can have at each TPP.',
    load: () => import('./commands/boundary'),
  },
  inspect: {
    summary: 'What a data file holds, and how it was read.',
    load: () => import('./commands/inspect'),
  },
  path: {
    summary: 'The exact Lasso path of a data file, with cross-validation.',
    load: () => import('./commands/path'),
  },
  select: {
    summary: 'The variables that can be reported, at a false discovery rate.',
    load: () => import('./commands/select'),
  },
  graph: {
    summary: 'Which columns are linked given all the others, by the graphical Lasso.',
    load: () => import('./commands/graph'),
  },
  kkt: {
    summary: 'Whether coefficients from another tool are a Lasso solution.',
    load: () => import('./commands/kkt'),
  },
  irrepresentable: {
    summary: 'Whether the Lasso can recover a support and its signs.',
    load: () => import('./commands/irrepresentable'),
  },
  compatibility: {
    summary: "A support's compatibility constant, and the error bound that it gives.",
    load: () => import('./commands/compatibility'),
  },
  run: {
    summary: 'Run an experiment file or a preset, and write its figures.',
    load: () => import('./commands/run'),
  },
  slurm: {
    summary: 'Write the Slurm job array that runs an experiment in shards.',
    load: () => import('./commands/slurm'),
  },
  starter: {
    summary: "Write a script in R or Python that runs your own method on an experiment's data.",
    load: () => import('./commands/starter'),
  },
};

async function main(args: string[]): Promise<void> {
  if (needsRestart()) {
    return restart();
  }
  const program = new Command('lasso-lens')
    .description(description)
    .version(version, '-V, --version', 'Print the version.')
    .helpOption('-h, --help', 'Print this help.')
    .helpCommand('help [command]', "Print a command's flags.")
    .exitOverride()
    .configureOutput({ outputError: (text) => printError(text.replace(/^error: /, '')) });

  const asked = args[0] === 'help' ? args[1] : args[0];
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === asked) {
      implement(command, (await load()).command);
    }
  }
  await program.parseAsync(args, { from: 'user' });
}

function explainFailure(error: unknown): number {
  if (error instanceof CommanderError) {
    return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  }
  if (error instanceof InputError) {
    printError(withFlags(error));
    return EXIT_BAD_INPUT;
  }
  printError((error instanceof Error && error.stack) || String(error));
  return EXIT_FAULT;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code !== 'EPIPE') {
    printError(`The output could not be written: ${error.message}`);
    process.exitCode = EXIT_FAULT;
  }
});

main(process.argv.slice(2)).catch((error) => {
  process.exitCode = explainFailure(error);
});
