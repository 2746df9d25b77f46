/** The true model that a user names: a file of coefficients, or a support with signs. */
import { InputError } from '../../model/core/errors';
import { countOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { mention } from '../../model/core/remedy';
import type { TruthOptions } from '../../model/data/data-options';
import type { DesignData } from '../dataset';
import { readByVariable } from './by-variable';
import { sideFileOptions } from './list';

export interface Truth {
  /** By rising column. */
  support: Int32Array;
  /** Parallel to `support`. */
  signs: Int8Array;
  /** All p of them, in the original units. Known only from a file. */
  coefficients?: Float64Array;
  notices: Notice[];
}

function supportOf(values: Float64Array): Pick<Truth, 'support' | 'signs'> {
  const support = Int32Array.from(values.keys()).filter((j) => values[j] !== 0);
  return { support, signs: Int8Array.from(support, (j) => Math.sign(values[j])) };
}

function namedSigns(
  support: string[],
  signs: TruthOptions['signs'],
  design: DesignData,
): Float64Array {
  const names = design.variables.separate(support);
  if (signs !== undefined && signs.length !== names.length) {
    throw new InputError(
      `${mention('support')} has ${countOf(names.length, 'name')}, but ${mention('signs')} has ${countOf(signs.length, 'sign')}. Give one sign for each name.`,
    );
  }
  const values = new Float64Array(design.data.p);
  names.forEach((name, k) => {
    const j = design.variables.require(name, mention('support'));
    if (values[j] !== 0) {
      throw new InputError(`${mention('support')} names ${quoted(name)} twice. Keep one.`);
    }
    values[j] = signs?.[k] === '-' ? -1 : 1;
  });
  return values;
}

/** Undefined when the options name no truth. */
export async function loadTruth(
  { truth, support, signs }: TruthOptions,
  design: DesignData,
): Promise<Truth | undefined> {
  if (truth !== undefined && support !== undefined) {
    throw new InputError(`Give ${mention('truth')} or ${mention('support')}, not both.`);
  }
  if (support !== undefined) {
    return { ...supportOf(namedSigns(support, signs, design)), notices: [] };
  }
  if (signs !== undefined) {
    throw new InputError(
      `${mention('signs')} goes with ${mention('support')}. A ${mention('truth')} file has its own signs.`,
    );
  }
  if (truth === undefined) {
    return undefined;
  }
  const options = { ...sideFileOptions(design.table), what: 'true coefficients', fill: 0 };
  const { values, notices } = await readByVariable(truth, design.variables, options);
  return { ...supportOf(values), coefficients: values, notices };
}
