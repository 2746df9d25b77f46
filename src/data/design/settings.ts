/** From the user's fitting options to the solver's. */
import type { DataOptions } from '../../model/data-options';
import type { Notice } from '../../model/notice';
import type { FitSettings } from '../../solvers/problem';
import type { FileOptions } from '../file/layout';
import { cellError } from '../table/series';
import { readByVariable } from './by-variable';
import type { Coding } from './coding';

async function readPenaltyFactors(
  file: string,
  options: FileOptions,
  { variables }: Coding,
): Promise<{ values: Float64Array; notices: Notice[] }> {
  const factors = await readByVariable(file, options, variables, {
    what: 'penalty factors',
    fill: 1,
  });
  const negative = factors.values.findIndex((value) => value < 0);
  if (negative >= 0) {
    const message = 'a penalty factor cannot be negative. Use 0 for no penalty.';
    throw cellError(
      [factors.place(negative)],
      variables.names[negative],
      'bad-penalty-factor',
      message,
    );
  }
  return factors;
}

export async function fitSettings(
  options: DataOptions,
  companion: FileOptions,
  coding: Coding,
): Promise<{ settings: FitSettings; notices: Notice[] }> {
  const { intercept = true, standardize = true, unpenalized = [], penaltyFactors: file } = options;
  if (file === undefined && unpenalized.length === 0) {
    return { settings: { intercept, standardize }, notices: [] };
  }
  const { values, notices } =
    file === undefined
      ? { values: new Float64Array(coding.p).fill(1), notices: [] }
      : await readPenaltyFactors(file, companion, coding);
  for (const name of unpenalized) {
    // A factor's name stands for all of its indicators.
    const term = coding.terms.find(({ column }) => column.name === name);
    const first = term?.first ?? coding.variables.require(name, '--unpenalized');
    values.fill(0, first, first + (term?.count ?? 1));
  }
  return { settings: { intercept, standardize, penaltyFactors: values }, notices };
}
