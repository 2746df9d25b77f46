/** From the user's fitting options to the solver's. */
import type { Notice } from '../../model/core/notice';
import { mention } from '../../model/core/remedy';
import type { DataOptions } from '../../model/data/data-options';
import type { FitSettings } from '../../solvers/problem';
import { readByVariable } from '../side-files/by-variable';
import { sideFileOptions, type ValueRule } from '../side-files/list';
import type { Table } from '../table/table';
import type { Coding } from './coding';

const NOT_NEGATIVE: ValueRule = {
  allows: (value) => value >= 0,
  code: 'bad-penalty-factor',
  message: () => 'a penalty factor cannot be negative. Use 0 for no penalty.',
};

export async function fitSettings(
  options: DataOptions,
  table: Table,
  coding: Coding,
): Promise<{ settings: FitSettings; notices: Notice[] }> {
  const { intercept = true, standardize = true, unpenalized = [], penaltyFactors: file } = options;
  if (file === undefined && unpenalized.length === 0) {
    return { settings: { intercept, standardize }, notices: [] };
  }
  const reading = { ...sideFileOptions(table), what: 'penalty factors', fill: 1 };
  const { values, notices } =
    file === undefined
      ? { values: new Float64Array(coding.p).fill(1), notices: [] }
      : await readByVariable(file, coding.variables, reading, NOT_NEGATIVE);
  const termNames = coding.terms.map(({ column }) => column.name);
  for (const name of coding.variables.separate(unpenalized, termNames)) {
    // A factor's name stands for all of its indicators.
    const term = coding.terms.find(({ column }) => column.name === name);
    const first = term?.first ?? coding.variables.require(name, mention('unpenalized'));
    values.fill(0, first, first + (term?.count ?? 1));
  }
  return { settings: { intercept, standardize, penaltyFactors: values }, notices };
}
