import type { KktOptions, KktRequest, StatedScale } from '../../../src/model/checks';
import { button, type Control, select, textField } from '../../shared/controls';
import { h } from '../../shared/dom';
import type { TabContext } from '../tab';
import { choices, chooser, fileName, host, type Question, type Section, section } from './section';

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

const INVITATION =
  'Is the fit from another tool right? Choose its coefficients: one fit or a whole path, as ' +
  'glmnet, lars or scikit-learn wrote them.';

export function kktSection(context: TabContext): Section {
  const { read, change } = choices<KktChoices>(context, 'checks.kkt', () => self.update());

  async function pickCoefficients(): Promise<void> {
    const coefficients = await context.pickFile('Coefficients of the fit to check');
    if (coefficients) {
      change({ coefficients, fit: undefined });
    }
  }

  async function toggleLambdaFile(): Promise<void> {
    const lambdaFile = read().lambdaFile ? undefined : await context.pickFile('λ of each fit');
    change({ lambdaFile, ...(lambdaFile && { lambda: '' }) });
  }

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

  const file = chooser('Coefficients', pickCoefficients);
  const lambdaFile = chooser('λ file', toggleLambdaFile);
  const lambda = textField({
    label: 'λ',
    value: '',
    placeholder: 'infer',
    onChange: (text) => change({ lambda: text, lambdaFile: undefined }),
  });
  lambda.element.classList.add('checks-lambda');
  const scale = select({
    label: 'λ scale',
    value: read().lambdaScale ?? 'mean',
    options: SCALES,
    onChange: (lambdaScale) => change({ lambdaScale }),
  });
  const controls = [
    file,
    lambda,
    lambdaFile,
    scale,
    answer('Intercept', 'intercept'),
    answer('Standardised', 'standardize'),
  ];
  const form = h('div', { class: 'row' }, ...controls.map(({ element }) => element));

  function question(): Question<KktRequest> {
    const { coefficients, lambda: typed = '', intercept, standardize, ...options } = read();
    form.hidden = !coefficients;
    if (!coefficients) {
      const choose = button('Choose Coefficients…', pickCoefficients, { primary: true });
      return { missing: INVITATION, actions: [choose] };
    }
    file.show(fileName(coefficients), coefficients);
    lambdaFile.show(options.lambdaFile ? `Remove ${fileName(options.lambdaFile)}` : 'Choose…');
    lambda.value = typed;

    const values = (typed.match(/[^\s,;]+/g) ?? []).map(Number);
    if (!values.every((value) => value >= 0 && value < Infinity)) {
      return { missing: 'Type λ as a number of 0 or more for each fit: 0.5, 0.1.', actions: [] };
    }
    const source = {
      ...context.source(),
      intercept: GIVEN[intercept ?? 'infer'],
      standardize: GIVEN[standardize ?? 'infer'],
    };
    const stated = values.length > 0 ? values : undefined;
    return { request: { ...options, source, coefficients, lambda: stated } };
  }

  const self = section(context, {
    form,
    question,
    ask: (request, supervision) => host.request('checksKkt', request, supervision),
    onSelect: { fits: ([fit]) => change({ fit: Number(fit) }) },
  });
  return self;
}
