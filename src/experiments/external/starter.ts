/** A short script that runs a method on every draw, for the user to put their own method in. */
import path from 'node:path';
import { InputError } from '../../model/core/errors';
import { quotedList } from '../../model/core/requirement';
import type { StarterLanguage } from '../../model/experiment/external';
import type { Experiment } from '../spec/setting';

/** Paths as string literals, relative to the script. JSON's escapes are R's and Python's too. */
interface Literals {
  data: string;
  results: string;
}

const rScript = ({ data, results }: Literals): string => `\
# Runs a method on every draw. Start it from its own folder.
folder <- ${data}
draws <- read.csv(file.path(folder, "draws.csv"))
results <- lapply(seq_len(nrow(draws)), function(i) {
  X <- as.matrix(read.csv(file.path(folder, draws$x[i]), check.names = FALSE))
  y <- read.csv(file.path(folder, draws$y[i]))$y
  score <- abs(drop(cor(X, y))) # Your method goes here. A larger score enters sooner.
  data.frame(draw = draws$draw[i], variable = colnames(X), score) # Or selected = TRUE/FALSE, or both.
})
write.csv(do.call(rbind, results), ${results}, row.names = FALSE)
`;

const pythonScript = ({ data, results }: Literals): string => `\
# Runs a method on every draw. Start it from its own folder.
import pandas as pd
folder, results = ${data}, []
for draw in pd.read_csv(f"{folder}/draws.csv").itertuples():
    X = pd.read_csv(f"{folder}/{draw.x}")
    y = pd.read_csv(f"{folder}/{draw.y}")["y"]
    score = X.corrwith(y).abs()  # Your method goes here. A larger score enters sooner.
    found = {"variable": X.columns, "score": score}  # Or "selected": True/False, or both.
    results.append(pd.DataFrame({"draw": draw.draw, **found}))
pd.concat(results).to_csv(${results}, index=False)
`;

const SCRIPTS = {
  r: { suffix: '.R', program: 'Rscript', write: rScript },
  python: { suffix: '.py', program: 'python', write: pythonScript },
} satisfies Record<StarterLanguage, unknown>;

/** The file of results that an experiment without an external method is offered. */
const SUGGESTED = { name: 'external', label: 'Mine', path: 'mine.csv' };

export interface Starter {
  /** Absolute, as are the other two paths. */
  path: string;
  text: string;
  /** What runs it. */
  program: string;
  dataFolder: string;
  results: string;
  /** What to add to the file's "methods", if it has no external one. */
  methodToAdd?: string;
}

/** Where an experiment's starter scripts look for its data. */
export function dataFolderOf(experimentFile: string): string {
  return `${experimentFile.replace(/(\.lasso)?\.json$/i, '')}-data`;
}

/** The files of an experiment's external methods, by their labels. */
export function externalFiles({ settings }: Experiment): Map<string, string> {
  return new Map(
    settings
      .flatMap(({ methods }) => methods)
      .flatMap((method) => (method.name === 'external' ? [[method.label ?? '', method.path]] : [])),
  );
}

function resultsFile(files: Map<string, string>, label?: string): string | undefined {
  const labels = [...files.keys()];
  if (label === undefined ? files.size <= 1 : files.has(label)) {
    return files.get(label ?? labels[0]);
  }
  throw new InputError(
    labels.length === 0
      ? 'The experiment has no external method to choose.'
      : `Say which external method the script is for, by its label: ${quotedList(labels)}.`,
    { remedies: labels.length > 0 ? [{ option: 'method', label: 'Choose it' }] : [] },
  );
}

export function starterFor(
  experiment: Experiment,
  { file, language, label }: { file: string; language: StarterLanguage; label?: string },
): Starter {
  const folder = path.dirname(file);
  const own = resultsFile(externalFiles(experiment), label);
  const results = own ?? path.join(folder, SUGGESTED.path);
  const dataFolder = dataFolderOf(file);
  const literal = (target: string): string =>
    JSON.stringify(path.relative(folder, target).split(path.sep).join('/'));
  const { suffix, program, write } = SCRIPTS[language];
  return {
    // With a hyphen, no name can hide a module of Python's, as random.py would.
    path: path.join(folder, `run-${path.parse(results).name}${suffix}`),
    text: write({ data: literal(dataFolder), results: literal(results) }),
    program,
    dataFolder,
    results,
    methodToAdd:
      own === undefined ? JSON.stringify(SUGGESTED, null, 1).replace(/\n ?/g, ' ') : undefined,
  };
}
