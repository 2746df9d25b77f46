/** A remembered choice that no longer applies is left out alone, and comes back when it does. */
import { type InapplicableChoice, InputError } from '../core/errors';
import type { Notice } from '../core/notice';
import type { DataSource } from '../data/data-options';
import type { DatasetSummary } from '../data/dataset';

export interface SetAside extends Notice {
  choice: InapplicableChoice;
}

/** The options without one choice: an item of a list, or else the whole option. */
export function without<Options extends object>(
  options: Options,
  { option, item }: InapplicableChoice,
): Options {
  const { [option]: value, ...others } = options as Record<string, unknown>;
  const rest = item && Array.isArray(value) ? value.filter((each) => each !== item) : [];
  return (rest.length > 0 ? { ...others, [option]: rest } : others) as Options;
}

/** Tries again without each choice that an error says is `inapplicable`. */
export async function settingAside<Options extends object, Value>(
  options: Options,
  attempt: (options: Options) => Promise<Value>,
): Promise<{ value: Value; applied: Options; setAside: SetAside[] }> {
  const setAside: SetAside[] = [];
  for (let applied = options; ;) {
    try {
      return { value: await attempt(applied), applied, setAside };
    } catch (error) {
      const choice = error instanceof InputError ? error.inapplicable : undefined;
      const fewer = choice && without(applied, choice);
      if (!choice || !fewer || sizeOf(fewer) === sizeOf(applied)) {
        throw error;
      }
      applied = fewer;
      const message = `${choice.reason}, so that choice is set aside.`;
      setAside.push({ code: 'set-aside', message, choice });
    }
  }
}

/** A summary does not fail on a choice that no longer applies, but gives it as its `problem`. */
export function summariseSettingAside(
  source: DataSource,
  summarise: (source: DataSource) => Promise<DatasetSummary>,
): Promise<{ value: DatasetSummary; applied: DataSource; setAside: SetAside[] }> {
  return settingAside(source, async (each) => {
    const summary = await summarise(each);
    if (summary.problem?.inapplicable) {
      throw new InputError(summary.problem.message, summary.problem);
    }
    return summary;
  });
}

function sizeOf(options: object): number {
  return JSON.stringify(options).length;
}
