import type { Notice } from '../model/notice';
import { renderOutputs, type FigureOutput } from './outputs';
import { render } from './render';
import { writeFiles, type WriteOptions, type WrittenFile } from './write';

export interface Written {
  files: WrittenFile[];
  notices: Notice[];
}

/** Renders in this thread. Nothing is written unless every figure renders. */
export async function writeFigures(
  outputs: readonly FigureOutput[],
  options: WriteOptions,
): Promise<Written> {
  const { files, notices } = await renderOutputs(outputs, render);
  return { files: await writeFiles(files, options), notices };
}
