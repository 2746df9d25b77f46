import type { Measure } from '.';
import type { Subject } from '../results/dimensions';
import { responseForm } from '../sampling/designs';

/** What a reader must be told of the measure in these runs, with repeats. */
export function caveatsOf({ definition, caveats, appliesTo }: Measure, runs: Subject[]): string[] {
  const ofResponses = runs.flatMap(({ setting, method }) => {
    const form = responseForm(setting, method);
    return (form !== 'linear' && appliesTo(method) && caveats?.[form]) || [];
  });
  return definition ? [definition, ...ofResponses] : ofResponses;
}
