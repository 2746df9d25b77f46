/** The lists in a column's row that change its role and its baseline. */
import { type ColumnRole, type ColumnSummary, roleName } from '../../../src/model/data/dataset';
import { h } from '../../shared/dom';
import { isStated, withBaseline, withRole } from '../role-choices';
import type { TabContext } from '../tab';

const AUTOMATIC = 'automatic';
/** A longer list of levels would slow the page. The Options form takes any baseline. */
const MOST_LISTED_LEVELS = 200;

function list(
  label: string,
  choices: [value: string, text: string][],
  chosen: string,
  onChange: (value: string) => void,
): HTMLSelectElement {
  const options = choices.map(([value, text]) =>
    h('option', { value, selected: value === chosen, hidden: value === '' }, text),
  );
  const element = h(
    'select',
    { 'aria-label': label, onchange: () => onChange(element.value) },
    ...options,
  );
  return element;
}

export function roleControl(column: ColumnSummary, context: TabContext): HTMLElement {
  const { name, kind, role, doubtful } = column;
  if (role === 'response') {
    return h(
      'span',
      { class: 'role', title: 'To change it, make another column the response' },
      role,
    );
  }
  const { responseChoices, rowLabels } = context.summary();
  const roles = new Set<ColumnRole>([role, 'number', 'factor']);
  if (name !== rowLabels) {
    roles.add('key').add('excluded');
  }
  if (kind === 'number') {
    roles.add('weight');
  }
  if (responseChoices.includes(name)) {
    roles.add('response');
  }
  const choices = [...roles].map((value): [string, string] => [value, roleName(value)]);
  if (doubtful) {
    // So that the likeliest role can be chosen too, which settles the question.
    choices.unshift(['', `${roleName(role)}?`]);
  }
  if (isStated(context.options(), name)) {
    choices.push([AUTOMATIC, 'detect again']);
  }
  const control = list(`Role of ${name}`, choices, doubtful ? '' : role, (chosen) =>
    context.choose(
      withRole(context.options(), name, chosen === AUTOMATIC ? undefined : (chosen as ColumnRole)),
    ),
  );
  control.className = doubtful ? 'role flagged' : 'role';
  return control;
}

export function baselineControl(
  { name, levels = [], baseline }: ColumnSummary,
  context: TabContext,
): HTMLElement | undefined {
  if (baseline === undefined || levels.length < 2 || levels.length > MOST_LISTED_LEVELS) {
    return undefined;
  }
  const control = list(
    `Baseline of ${name}`,
    levels.map((level) => [level, level]),
    baseline,
    (level) => context.choose(withBaseline(context.options(), name, level)),
  );
  return h('label', {}, 'baseline ', control);
}
