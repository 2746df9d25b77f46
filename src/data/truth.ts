/** The true model that a user names: a file of coefficients, or a support with signs. */
import type { TruthOptions } from '../model/data-options';
import { InputError } from '../model/errors';
import { countOf } from '../model/format';
import type { Notice } from '../model/notice';
import type { DesignData } from './dataset';
import { readByVariable } from './design/by-variable';
import { quoted } from './file/cells';
import { companionOptions } from './table/vector';

export interface Truth {
  /** By rising column. */
  support: Int32Array;
  /** Beside `support`. */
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
  names: string[],
  signs: TruthOptions['signs'],
  design: DesignData,
): Float64Array {
  if (signs !== undefined && signs.length !== names.length) {
    throw new InputError(
      `--support has ${countOf(names.length, 'name')}, but --signs has ${countOf(signs.length, 'sign')}. Give one sign for each name.`,
    );
  }
  const values = new Float64Array(design.data.p);
  names.forEach((name, k) => {
    const j = design.variables.require(name, '--support');
    if (values[j] !== 0) {
      throw new InputError(`--support names ${quoted(name)} twice. Keep one.`);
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
    throw new InputError('Give --truth or --support, not both.');
  }
  if (support !== undefined) {
    return { ...supportOf(namedSigns(support, signs, design)), notices: [] };
  }
  if (signs !== undefined) {
    throw new InputError('--signs goes with --support. A --truth file has its own signs.');
  }
  if (truth === undefined) {
    return undefined;
  }
  const { values, notices } = await readByVariable(
    truth,
    companionOptions(design.table),
    design.variables,
    {
      what: 'true coefficients',
      fill: 0,
    },
  );
  return { ...supportOf(values), coefficients: values, notices };
}
