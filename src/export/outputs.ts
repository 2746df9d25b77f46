/** The one way to write results: declare every file before computing, and save them all after it. */
import { CancelledError, InputError } from '../model/core/errors';
import type { Notice } from '../model/core/notice';
import { type FileFormat, formatOf } from '../model/figure/export';
import type { Figure } from '../model/figure/figure';
import type { Rendering } from './formats/rendering';
import type { OutputFile, Target, WriteOptions, WrittenFile } from './write';

type Maker<Result, Made> = (result: Result) => Made | Promise<Made>;

/** A file, and how to make it from the result. A figure takes its format from the file's suffix. */
export type Output<Result> = Target &
  ({ figure: Maker<Result, Figure> } | { text: Maker<Result, string | Uint8Array> });

export interface OutputOptions extends WriteOptions {
  /** The caller's, so that the extension host, which renders in a worker, need not load the libraries. */
  render(figure: Figure, format: FileFormat): Promise<Rendering>;
  /** Throw a failure to save, for a caller that shows its answer elsewhere. */
  throws?: boolean;
}

export interface Written {
  /** Those that are up to date. */
  files: WrittenFile[];
  notices: Notice[];
  /** Why some file was not written. The shell reports it after the answer, which is not lost. */
  failure?: unknown;
}

function requireFormat(path: string): FileFormat {
  const format = formatOf(path);
  if (!format) {
    const png = /\.png$/i.test(path) ? ' PNG comes from the Export button in the editor.' : '';
    throw new InputError(
      `The name ${path} must end in .pdf, .svg, .tex or .csv, which picks its format.${png}`,
    );
  }
  return format;
}

/** Refuses now what could not be written later, and gives the function that saves the result. */
export async function declareOutputs<Result>(
  outputs: readonly Output<Result>[],
  options: OutputOptions,
): Promise<(result: Result) => Promise<Written>> {
  if (outputs.length === 0) {
    return async () => ({ files: [], notices: [] });
  }
  outputs.forEach((output) => 'figure' in output && requireFormat(output.path));
  const { checkTargets } = await import('./write');
  await checkTargets(outputs, options);

  return async (result) => {
    const written = await save(outputs, result, options);
    if (written.failure && (options.throws || written.failure instanceof CancelledError)) {
      throw written.failure;
    }
    return written;
  };
}

/** A figure that cannot be drawn does not cost the user the other files of a long run. */
async function save<Result>(
  outputs: readonly Output<Result>[],
  result: Result,
  options: OutputOptions,
): Promise<Written> {
  const { IncompleteWrite, writeFiles } = await import('./write');
  const made: OutputFile[] = [];
  const notices = new Map<string, Notice>();
  let files: WrittenFile[];
  let failure: unknown;

  for (const output of outputs) {
    try {
      const rendering = await make(output, result, options);
      made.push({ ...output, content: rendering.content });
      rendering.notices.forEach((notice) => notices.set(notice.message, notice));
    } catch (error) {
      failure ??= error;
    }
  }
  try {
    files = await writeFiles(made, options);
  } catch (error) {
    files = error instanceof IncompleteWrite ? error.files : [];
    failure = error instanceof IncompleteWrite ? error.reason : error;
  }
  if (failure instanceof InputError) {
    failure = new IncompleteWrite(failure, outputs, files);
  }
  return { files, notices: [...notices.values()], failure };
}

async function make<Result>(
  output: Output<Result>,
  result: Result,
  options: OutputOptions,
): Promise<{ content: string | Uint8Array; notices: Notice[] }> {
  if ('text' in output) {
    return { content: await output.text(result), notices: [] };
  }
  const figure = { ...(await output.figure(result)), origin: output.origin };
  return options.render(figure, requireFormat(output.path));
}
