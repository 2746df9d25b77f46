import { existsSync } from 'node:fs';
import path from 'node:path';
import { readText } from '../data/formats/text/decode';
import { suggestion } from '../experiments/spec/issue';
import type { ExperimentSource } from '../experiments/spec/parse';
import { PRESETS } from '../experiments/spec/presets';
import { MOST_CHARACTERS } from '../experiments/spec/syntax';
import { InputError } from '../model/core/errors';

/** The preset or the file that an argument names. `./figure-1` is a file. */
export async function experimentSource(argument: string): Promise<ExperimentSource> {
  const preset = PRESETS.find(({ name }) => name === argument);
  if (preset) {
    return { text: preset.text, name: preset.name };
  }
  if (!/[./\\]/.test(argument) && !existsSync(argument)) {
    const advice = suggestion(
      argument,
      PRESETS.map(({ name }) => name),
    );
    throw new InputError(`There is no preset or file called "${argument}".${advice}`);
  }
  let text = '';
  for await (const piece of readText(argument)) {
    text += piece;
    if (text.length > MOST_CHARACTERS) {
      break;
    }
  }
  return { text, file: path.resolve(argument), name: argument };
}
