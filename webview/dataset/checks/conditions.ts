/** The sections of the two conditions on a support. */
import { DEFAULT_A, THEOREM_CONE } from '../../../src/model/checks/check-results';
import type { CompatibilityOptions } from '../../../src/model/checks/checks';
import { numberField } from '../../shared/controls';
import type { TabContext } from '../tab';
import { choices, type Section, section } from './section';
import { SupportForm } from './support-form';

export function irrepresentableSection(context: TabContext): Section {
  const form = new SupportForm(context, {
    invitation: 'Can the Lasso find the true variables and their signs on this design?',
    withSigns: true,
    onChange: () => self.update(),
  });
  const self = section(context, {
    id: 'irrepresentable',
    form: form.element,
    question: () => form.question(),
  });
  return self;
}

export function compatibilitySection(context: TabContext): Section {
  const onChange = (): void => self.update();
  const { read, change } = choices<CompatibilityOptions>(context, 'checks.constants', onChange);
  const cone = numberField({
    label: 'Cone constant',
    value: read().cone ?? THEOREM_CONE,
    min: 0,
    onChange: (value) => change({ cone: value }),
  });
  const multiplier = numberField({
    label: 'Theorem 2’s A',
    value: read().A ?? DEFAULT_A,
    max: 1e6,
    validate: (value) => (value > 0 ? undefined : 'Enter more than 0.'),
    onChange: (A) => change({ A }),
  });
  const form = new SupportForm(context, {
    invitation: 'Does this design guarantee the Lasso small errors of prediction and estimation?',
    withSigns: false,
    extras: [multiplier.element, cone.element],
    onChange,
  });
  const self = section(context, {
    id: 'compatibility',
    form: form.element,
    question() {
      const question = form.question();
      return 'request' in question ? { request: { ...question.request, ...read() } } : question;
    },
  });
  return self;
}
