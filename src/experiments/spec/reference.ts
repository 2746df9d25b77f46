/** The method from which a table or a plot takes paired differences. */
import { quotedList } from '../../model/core/requirement';
import { plain } from '../../model/figure/label';
import { methodLabel, type MethodSpec, namesFor } from '../methods';
import { methodOf } from '../results/dimensions';
import { KeyError, type KeyPath, suggestion } from './issue';
import type { Setting } from './setting';

/** The positions of the methods that go by this name. A label is more exact than a name. */
export function methodsCalled(name: string, methods: readonly MethodSpec[]): number[] {
  const where = (test: (method: MethodSpec) => boolean): number[] =>
    methods.flatMap((method, at) => (test(method) ? [at] : []));
  const labelled = where(({ label }) => label === name);
  const unlabelled = where((method) => method.name === name && method.label === undefined);
  return (
    [labelled, unlabelled].find((some) => some.length > 0) ??
    where((method) => method.name === name)
  );
}

export function checkReference(name: string, at: KeyPath, settings: Setting[]): void {
  for (const { methods, swept } of settings) {
    const called = methodsCalled(name, methods);
    if (called.length > 1) {
      const labels = quotedList(called.map((index) => plain(methodLabel(methods[index]))));
      throw new KeyError(
        at,
        `"${name}" could be any of ${labels}. Give one a "label", and name that.`,
      );
    }
    if (called.length === 0) {
      const known = suggestion(name, methods.flatMap(namesFor));
      throw new KeyError(
        at,
        `The reference "${name}" must be among the methods of every case that is shown.${known}`,
      );
    }
    const key = Object.keys(swept).find((one) => methodOf(one) === called[0]);
    if (key !== undefined) {
      throw new KeyError(
        at,
        `The reference must be one method, but "${key}" is swept. Name another.`,
      );
    }
  }
}
