import { FORMAT_NAMES, type ExportFormat, type ExportProtocol } from '../../src/model/export';
import type { Figure } from '../../src/model/figure';
import { lengthOf, WIDTH_PRESETS, widthOf } from '../../src/model/figure-size';
import { button, numberField, select, textField } from '../shared/controls';
import { h } from '../shared/dom';
import { status } from '../shared/feedback';
import { connect } from '../shared/messaging';
import { drawPng } from './png';

type CurrentFigure = () => Figure | undefined;

const host = connect<ExportProtocol>();
const CUSTOM = 'custom';

/** The Export button, and the form that it unfolds. The form is built when first shown. */
export function exportControl(current: CurrentFigure): { button: HTMLElement; form: HTMLElement } {
  const form = h('div', {
    class: 'figure-export card',
    role: 'group',
    'aria-label': 'Export',
    hidden: true,
  });
  const unfold = (open: boolean): void => {
    const figure = current();
    if (figure && !form.hasChildNodes()) {
      form.append(...exportFields(figure, current));
    }
    form.hidden = !open;
    toggle.setAttribute('aria-expanded', String(open));
    (open ? form.querySelector('select') : toggle)?.focus();
    form.scrollIntoView({ block: 'nearest' });
  };
  const toggle = button('Export…', () => unfold(Boolean(form.hidden)));
  toggle.setAttribute('aria-expanded', 'false');
  form.addEventListener('keydown', ({ key }) => key === 'Escape' && unfold(false));
  return { button: toggle, form };
}

function exportFields(first: Figure, current: CurrentFigure): HTMLElement[] {
  const formats = Object.entries(FORMAT_NAMES) as [ExportFormat, string][];
  const format = select<ExportFormat>({
    label: 'Format',
    options: formats.map(([value, label]) => ({ value, label })),
    value: 'pdf',
    onChange: showRelevant,
  });
  const presets = [...WIDTH_PRESETS].map(([value, length]) => ({
    value,
    label: `${value === 'one-column' ? 'One column' : 'Two columns'} (${length})`,
  }));
  const preset = select({
    label: 'Size',
    options: [
      { value: '', label: 'As the figure has it' },
      ...presets,
      { value: CUSTOM, label: 'Custom' },
    ],
    value: '',
    onChange: showRelevant,
  });
  const unwatched = { onChange: (): void => undefined };
  const width = textField({
    ...unwatched,
    label: 'Width (mm, cm, in)',
    value: WIDTH_PRESETS.get(widthOf(first)) ?? widthOf(first),
  });
  const height = textField({
    ...unwatched,
    label: 'Height',
    value: first.size?.height ?? '',
    placeholder: 'automatic',
  });
  const resolution = numberField({
    ...unwatched,
    label: 'Resolution (dpi)',
    value: 300,
    min: 72,
    max: 2400,
    integer: true,
  });
  const feedback = status();
  const outcome = h('div', { class: 'figure-outcome muted', role: 'status' });

  function sized(figure: Figure): Figure {
    if (preset.value === CUSTOM && format.value !== 'csv') {
      const size = { width: width.value, height: height.value.trim() || undefined };
      // A bad length is refused before the user is asked where to save.
      [size.width, size.height ?? size.width].forEach(lengthOf);
      return { ...figure, size };
    }
    return preset.value ? { ...figure, size: { width: preset.value } } : figure;
  }

  function action(work: (figure: Figure) => Promise<string>): () => void {
    return () => {
      const figure = current();
      feedback.clear();
      outcome.textContent = '';
      if (figure) {
        Promise.resolve(figure)
          .then(sized)
          .then(work)
          .then(
            (message) => (outcome.textContent = message),
            (error: unknown) => feedback.error(error),
          )
          .then(() => outcome.parentElement?.scrollIntoView({ block: 'nearest' }));
      }
    };
  }

  const save = action(async (figure) =>
    format.value === 'png'
      ? host.request('exportImage', { id: figure.id, png: await drawPng(figure, resolution.value) })
      : host.request('exportFigure', { figure, format: format.value }),
  );
  const copyLatex = button(
    'Copy LaTeX',
    action((figure) => host.request('copyLatex', { figure, format: format.value })),
    { title: 'Copy a figure environment with its caption' },
  );

  function showRelevant(): void {
    const drawn = format.value !== 'csv';
    preset.element.hidden = !drawn;
    width.element.hidden = height.element.hidden = !drawn || preset.value !== CUSTOM;
    resolution.element.hidden = format.value !== 'png';
  }

  showRelevant();
  const fields = [format, preset, width, height, resolution].map((field) => field.element);
  return [
    h('div', { class: 'row' }, ...fields, button('Save…', save, { primary: true }), copyLatex),
    outcome,
    feedback.element,
  ];
}
