import type { KktOptions, KktRequest, StatedScale } from '../../../src/model/checks/checks';
import { button, type Control, select, textField } from '../../shared/controls';
import { h } from '../../shared/dom';
import { filePicker } from '../pickers';
import type { TabContext } from '../tab';
import { choices, type Question, type Section, section } from './section';

type Answer = 'infer' | 'yes' | 'no';

interface KktChoices extends Omit<KktOptions, 'lambda'> {
  /** As typed. */
  lambda: string;
  intercept: Answer;
  standardize: Answer;
}

const GIVEN = { infer: undefined, yes: true, no: false };

const SCALES: { value: StatedScale; label: string }[] = [
  { value: 'mean', label: 'Mean (glmnet, scikit-learn)' },
  { value: 'sum', label: 'Sum (n × mean)' },
  { value: 'lars', label: 'R lars (√n × mean)' },
];

const FAMILIES = [
  { value: 'infer', label: 'Infer' },
  { value: 'gaussian', label: 'Squared error' },
  { value: 'binomial', label: 'Logistic' },
] as const;

const INVITATION =
  'Is the fit from another tool right? Choose its coefficients: one fit or a whole path, as ' +
  'glmnet, lars or scikit-learn wrote them.';

function lambdasIn(text: string): number[] {
  return (text.match(/[^\s,;]+/g) ?? []).map(Number);
}

export function kktSection(context: TabContext): Section {
  const { read, change } = choices<KktChoices>(context, 'checks.kkt', () => self.update());

  function answer(label: string, key: 'intercept' | 'standardize'): Control<Answer> {
    return select<Answer>({
      label,
      value: read()[key] ?? 'infer',
      options: [
        { value: 'infer', label: 'Infer' },
        { value: 'yes', label: 'Yes' },
        { value: 'no', label: 'No' },
      ],
      onChange: (value) => change({ [key]: value }),
    });
  }

  const file = filePicker({
    label: 'Coefficients',
    pick: () => context.pickFile('Coefficients of the fit to check'),
    onChange: (coefficients) => change({ coefficients, fit: undefined }),
  });
  const lambdaFile = filePicker({
    label: 'λ file',
    pick: () => context.pickFile('λ of each fit'),
    onChange: (path) => change({ lambdaFile: path, lambda: '' }),
  });
  const lambda = textField({
    label: 'λ',
    value: '',
    placeholder: 'infer',
    validate: (text) =>
      lambdasIn(text).every((value) => value >= 0 && value < Infinity)
        ? undefined
        : 'Type a number of 0 or more for each fit: 0.5, 0.1.',
    onChange: (text) => change({ lambda: text, lambdaFile: undefined }),
  });
  lambda.element.classList.add('checks-lambda');
  const scale = select({
    label: 'λ scale',
    value: read().lambdaScale ?? 'mean',
    options: SCALES,
    onChange: (lambdaScale) => change({ lambdaScale }),
  });
  const family = select({
    label: 'Model',
    value: read().family ?? 'infer',
    options: FAMILIES,
    onChange: (value) => change({ family: value === 'infer' ? undefined : value }),
  });
  const controls = [
    file,
    lambda,
    lambdaFile,
    scale,
    family,
    answer('Fit has an intercept', 'intercept'),
    answer('Fit was standardised', 'standardize'),
  ];
  const form = h('div', { class: 'row' }, ...controls.map(({ element }) => element));

  function question(): Question<KktRequest> {
    const { coefficients, lambda: typed = '', intercept, standardize, ...options } = read();
    form.hidden = !coefficients;
    if (!coefficients) {
      const choose = button('Choose Coefficients…', file.choose, { primary: true });
      return { missing: INVITATION, actions: [choose] };
    }
    file.show(coefficients);
    lambdaFile.show(options.lambdaFile);
    lambda.value = typed;

    const values = lambdasIn(typed);
    const source = {
      ...context.source(),
      intercept: GIVEN[intercept ?? 'infer'],
      standardize: GIVEN[standardize ?? 'infer'],
    };
    const stated = values.length > 0 ? values : undefined;
    return { request: { ...options, source, coefficients, lambda: stated } };
  }

  const self = section(context, {
    id: 'kkt',
    form,
    needsResponse: true,
    question,
    onSelect: { fits: ([fit]) => change({ fit: Number(fit) }) },
  });
  return self;
}
