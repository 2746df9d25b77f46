/** From an experiment file's text to a checked experiment, or to problems with their places. */
import path from 'node:path';
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { InputError } from '../model/errors';
import { experimentSchema, type ExperimentFile } from '../model/experiment';
import type { Experiment, Setting } from '../model/experiment-setting';
import { expandSettings } from './cases';
import { keyErrors, validate, type KeyError, type KeyPath } from './issue';
import { resolvePlots } from './plots';
import { readSyntax, type Fault } from './syntax';

export interface ExperimentSource {
  text: string;
  /** Absolute. Paths in the text are relative to it, or else to the working directory. */
  file?: string;
  /** What messages call it when it is not a file. */
  name?: string;
}

/** Lines and columns count from 1. */
interface ExperimentProblem extends Fault {
  line: number;
  column: number;
}

interface CheckedExperiment {
  experiment?: Experiment;
  problems: ExperimentProblem[];
}

const MOST_PROBLEMS = 50;

function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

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

function locate(text: string, faults: Fault[]): ExperimentProblem[] {
  return faults.slice(0, MOST_PROBLEMS).map((fault) => {
    const lines = text.slice(0, fault.offset).split(/\r\n|\r|\n/);
    return { ...fault, line: lines.length, column: lines[lines.length - 1].length + 1 };
  });
}

function resolve(value: unknown, folder: string): Experiment {
  const file = validate(experimentSchema, value);
  const settings = expandSettings(file, folder);
  const plots = resolvePlots(file, settings, folder);
  return {
    title: file.title,
    settings,
    theory: file.theory ?? [],
    plots,
    ownPlots: 'plots' in file,
  };
}

export function checkExperiment(source: ExperimentSource): CheckedExperiment {
  const text = withoutMark(source.text);
  const { root, faults } = readSyntax(text);
  if (!root) {
    return { problems: locate(text, faults) };
  }
  try {
    const folder = source.file === undefined ? '' : path.dirname(source.file);
    return { experiment: resolve(getNodeValue(root), folder), problems: [] };
  } catch (thrown) {
    const placed = keyErrors(thrown).map(({ path: keyPath, message, inSchema }) => {
      const { offset, length } = nodeFor(root, keyPath);
      return { message, offset, length, beyondSchema: !inSchema };
    });
    return { problems: locate(text, placed) };
  }
}

function inputError(
  source: ExperimentSource,
  problems: ExperimentProblem[],
  code: string,
): InputError {
  const { message, line, column } = problems[0];
  const name = source.name ?? path.basename(source.file ?? 'The experiment');
  const others = problems.length > 1 ? ` (${problems.length - 1} more to mend after this.)` : '';
  return new InputError(`${name}, line ${line}, column ${column}: ${message}${others}`, {
    code,
    places: [{ file: source.file ?? name, line, column }],
  });
}

export function parseExperiment(source: ExperimentSource): Experiment {
  const { experiment, problems } = checkExperiment(source);
  if (!experiment) {
    throw inputError(source, problems, 'bad-experiment');
  }
  return experiment;
}

/** Places a fault in a setting of a valid file, which showed only once its design was read. */
export function settingError(
  source: ExperimentSource,
  setting: Setting,
  fault: KeyError,
): InputError {
  const text = withoutMark(source.text);
  const root = readSyntax(text).root as Node;
  const { cases = [] }: ExperimentFile = getNodeValue(root);
  const inSweep = ['sweep', fault.path.join('.')];
  const inCase = ['cases', cases.findIndex(({ label }) => label === setting.case), ...fault.path];
  const at = [inSweep, inCase].find((keyPath) => findNodeAtLocation(root, keyPath)) ?? fault.path;
  const { offset, length } = nodeFor(root, at);
  return inputError(
    source,
    locate(text, [{ message: fault.message, offset, length }]),
    'bad-setting',
  );
}
