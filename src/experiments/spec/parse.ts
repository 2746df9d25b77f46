/** From an experiment file's text to a checked experiment, or to problems with their places. */
import path from 'node:path';
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { InputError, type Place } from '../../model/core/errors';
import type { Notice } from '../../model/core/notice';
import { experimentSchema, type ExperimentFile } from './schema';
import type { Experiment, Setting } from './setting';
import { expandSettings } from './cases';
import { keyErrors, validate, type KeyPath } from './issue';
import { OutputPaths } from './listed';
import { resolvePlots } from './resolve-plots';
import { readSyntax, type Fault } from './syntax';
import { resolveTables } from './tables';

export interface ExperimentSource {
  text: string;
  /** Absolute. Paths in the text are relative to it, or else to the working directory. */
  file?: string;
  /** What messages call it when it is not a file. */
  name?: string;
}

interface CheckedExperiment {
  experiment?: Experiment;
  problems: Fault[];
}

const MOST_PROBLEMS = 50;
const BYTE_ORDER_MARK = /^\uFEFF/;

/** The key at that path, or the nearest one above it that the file has. */
function nodeFor(root: Node, keyPath: KeyPath): Pick<Node, 'offset' | 'length'> {
  for (let depth = keyPath.length; depth > 0; depth--) {
    const node = findNodeAtLocation(root, keyPath.slice(0, depth));
    if (node) {
      return node.parent?.type === 'property' ? (node.parent.children?.[0] ?? node) : node;
    }
  }
  return { offset: root.offset, length: 1 };
}

function placeAt({ text, file, name }: ExperimentSource, offset: number): Required<Place> {
  const lines = text
    .replace(BYTE_ORDER_MARK, '')
    .slice(0, offset)
    .split(/\r\n|\r|\n/);
  const column = lines[lines.length - 1].length + 1;
  return { file: file ?? name ?? 'The experiment', line: lines.length, column };
}

function resolve(value: unknown, folder: string): Experiment {
  const file = validate(experimentSchema, value);
  const settings = expandSettings(file, folder);
  const paths = new OutputPaths(folder);
  const plots = resolvePlots(file, settings, paths);
  return {
    title: file.title,
    store: file.store && path.resolve(folder, file.store),
    settings,
    theory: file.theory ?? [],
    plots,
    tables: resolveTables(file.tables ?? [], settings, paths),
    ownPlots: 'plots' in file,
  };
}

export function checkExperiment(source: ExperimentSource): CheckedExperiment {
  const text = source.text.replace(BYTE_ORDER_MARK, '');
  const { root, faults } = readSyntax(text);
  if (!root) {
    return { problems: faults.slice(0, MOST_PROBLEMS) };
  }
  try {
    const folder = source.file === undefined ? '' : path.dirname(source.file);
    return { experiment: resolve(getNodeValue(root), folder), problems: [] };
  } catch (thrown) {
    const placed = keyErrors(thrown).map(({ path: keyPath, message, inSchema }) => {
      const { offset, length } = nodeFor(root, keyPath);
      return { message, offset, length, beyondSchema: !inSchema };
    });
    return { problems: placed.slice(0, MOST_PROBLEMS) };
  }
}

export function errorAt(source: ExperimentSource, place: Place, fault: Notice): InputError {
  const name = source.name ?? path.basename(place.file);
  const message = `${name}, line ${place.line}, column ${place.column}: ${fault.message}`;
  return new InputError(message, { code: fault.code, places: [place] });
}

export function parseExperiment(source: ExperimentSource): Experiment {
  const { experiment, problems } = checkExperiment(source);
  if (!experiment) {
    const [{ message, offset }, ...others] = problems;
    const more = others.length > 0 ? ` (${others.length} more to mend after this.)` : '';
    throw errorAt(source, placeAt(source, offset), {
      code: 'bad-experiment',
      message: message + more,
    });
  }
  return experiment;
}

/** Where a valid file gives one of a setting's keys: in the sweep, in its case, or at the top. */
export function locateKey(
  source: ExperimentSource,
  setting: Setting,
  key: KeyPath,
): { keyPath: KeyPath; place: Place } {
  const text = source.text.replace(BYTE_ORDER_MARK, '');
  const root = readSyntax(text).root as Node;
  const { cases = [] }: ExperimentFile = getNodeValue(root);
  const inSweep = ['sweep', key.join('.')];
  const inCase = ['cases', cases.findIndex(({ label }) => label === setting.case), ...key];
  const keyPath = [inSweep, inCase].find((at) => findNodeAtLocation(root, at)) ?? key;
  return { keyPath, place: placeAt(source, nodeFor(root, keyPath).offset) };
}
