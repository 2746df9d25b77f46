import {
  FORMAT_NAMES,
  type ExportFormat,
  type ExportProtocol,
} from '../../src/model/figure/export';
import type { Figure } from '../../src/model/figure/figure';
import { LENGTH_ADVICE, parseLength, WIDTH_PRESETS, widthOf } from '../../src/model/figure/size';
import { typedLength } from '../../src/model/view/typed-text';
import { button, numberField, select, textField } from '../shared/controls';
import { h } from '../shared/dom';
import { connect } from '../shared/messaging';
import { whenCurrent } from '../shared/result-region';
import { requireSettled } from '../shared/typed-field';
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
      form.append(exportFields(figure, current));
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

function exportFields(first: Figure, current: CurrentFigure): HTMLElement {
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
    validate: objectionToLength,
  });
  const height = textField({
    ...unwatched,
    label: 'Height',
    value: first.size?.height ?? '',
    placeholder: 'automatic',
    validate: (text) => (text.trim() === '' ? undefined : objectionToLength(text)),
  });
  const resolution = numberField({
    ...unwatched,
    label: 'Resolution (dpi)',
    value: 300,
    min: 72,
    max: 2400,
    integer: true,
  });

  function sized(figure: Figure): Figure {
    if (preset.value === '' || format.value === 'csv') {
      return figure;
    }
    const size =
      preset.value === CUSTOM
        ? { width: typedLength(width.value), height: typedLength(height.value) || undefined }
        : { width: preset.value };
    return { ...figure, size };
  }

  /** The figure of the present inputs, at the size that the fields say. */
  async function chosenFigure(): Promise<Figure> {
    await whenCurrent(row);
    requireSettled(row);
    return sized(current() ?? first);
  }

  async function save(): Promise<string> {
    const figure = await chosenFigure();
    return format.value === 'png'
      ? host.request('exportImage', { figure, png: await drawPng(figure, resolution.value) })
      : host.request('exportFigure', { figure, format: format.value });
  }

  async function copyLatex(): Promise<string> {
    return host.request('copyLatex', { figure: await chosenFigure(), format: format.value });
  }

  function showRelevant(): void {
    const drawn = format.value !== 'csv';
    preset.element.hidden = !drawn;
    width.element.hidden = height.element.hidden = !drawn || preset.value !== CUSTOM;
    resolution.element.hidden = format.value !== 'png';
  }

  const row = h(
    'div',
    { class: 'row' },
    ...[format, preset, width, height, resolution].map((field) => field.element),
    button('Save…', save, { primary: true }),
    button('Copy LaTeX', copyLatex, { title: 'Copy a figure environment with its caption' }),
  );
  showRelevant();
  return row;
}

function objectionToLength(text: string): string | undefined {
  return parseLength(typedLength(text)) === undefined ? `Enter ${LENGTH_ADVICE}.` : undefined;
}
