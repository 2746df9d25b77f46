/** Results as a reader gets them: a report, or CSV. */
import { findingsOf } from '../../experiments/findings';
import { replicateData } from '../../experiments/replicate-data';
import { summarise } from '../../experiments/summaries';
import type { Task } from '../../experiments/task';
import { toCsv } from '../../export/csv';
import { experimentFigures } from '../../figures/experiment';
import type { ExperimentReport, ExperimentResult } from '../../model/experiment-result';
import type { Experiment } from '../../model/experiment-setting';
import type { Monitor } from '../../model/monitor';

export interface Results {
  experiment: Experiment;
  result: ExperimentResult;
}

/** CSV texts, as the commands on data read them: `x`, `--response-file y`, `--truth beta`. */
export interface ReplicateFiles {
  x: string;
  y: string;
  beta: string;
}

export function report({ experiment, result }: Results): ExperimentReport {
  const findings = findingsOf(experiment, result);
  return {
    ...summarise(experiment, result),
    figures: experimentFigures(experiment, findings),
  };
}

/** A row for each replicate of each run. A measure that was not reached is empty. */
export function replicatesCsv({ experiment, result }: Results): string {
  const findings = findingsOf(experiment, result);
  const hasCases = findings.some(({ setting }) => setting.case !== null);
  const swept = Object.keys(findings[0]?.setting.swept ?? {});
  const measures = [...new Set(result.runs.flatMap(({ records }) => Object.keys(records)))];

  function* rows(): Generator<(string | number | null)[]> {
    for (const { run, setting, label } of findings) {
      const names = [label, ...(hasCases ? [setting.case] : [])];
      const values = swept.map((key) => setting.swept[key]);
      for (let at = 0; at < run.replicates; at++) {
        const measured = measures.map((measure) => run.records[measure]?.[at] ?? null);
        yield [...names, ...values, at + 1, ...measured];
      }
    }
  }
  const header = ['method', ...(hasCases ? ['case'] : []), ...swept, 'replicate', ...measures];
  return toCsv(header, rows());
}

export function replicateFiles(task: Task, replicate: number, monitor: Monitor): ReplicateFiles {
  const { names, x, y, beta } = replicateData(task, replicate, monitor);
  function* rows(): Generator<number[]> {
    for (let i = 0; i < task.n; i++) {
      monitor(i / task.n);
      yield x.map((column) => column[i]);
    }
  }
  const responses = Array.from(y, (value) => [value]);
  const coefficients = names.map((name, j) => [name, beta[j]]);
  return {
    x: toCsv(names, rows()),
    y: toCsv(['y'], responses),
    beta: toCsv(['variable', 'beta'], coefficients),
  };
}
