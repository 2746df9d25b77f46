/** The Experiment view: the answer, the plots as they fill in, then the numbers. */
import type {
  ExperimentProtocol,
  ExperimentStatus,
  ShownReport,
} from '../../src/model/experiment-protocol';
import { countOf } from '../../src/model/format';
import { fromFailure } from '../../src/model/protocol';
import { button } from '../shared/controls';
import { h } from '../shared/dom';
import { headline, noticeList, status } from '../shared/feedback';
import { connect, saveState } from '../shared/messaging';
import './experiment.css';
import { FigureList } from './figure-list';

const host = connect<ExperimentProtocol>();
const state = status();
/** It shares the title's line, so that the plots do not jump at each rerun. */
const progress = status();

function ask(name: keyof ExperimentProtocol['requests']): () => void {
  return () => void host.request(name).catch((error) => state.error(error));
}

/** Of the file or preset. */
let name = '';
const title = h('h1');
const edit = button('Edit File', ask('edit'));
const writeOutputs = button('Export Figures', ask('writeOutputs'), {
  title: 'Write the files that the plots name in "outputs"',
});
const saveReplicates = button('Save Replicates…', ask('saveReplicates'), {
  title: 'Each replicate’s summaries, as CSV',
});
const saveMatrices = button('Save X, y and β…', ask('saveMatrices'), {
  title: 'One replicate’s data, as CSV',
});
const answer = headline();
const notices = noticeList();
const figures = new FigureList();
const summary = h('div', {
  class: 'summary',
  tabindex: 0,
  role: 'region',
  'aria-label': 'Summaries',
});
const settings = h('ul', { class: 'settings muted' });
const results = h(
  'div',
  { class: 'stack results', hidden: true },
  answer.element,
  figures.element,
  notices.element,
  summary,
  settings,
  h('div', { class: 'row' }, saveReplicates, saveMatrices),
);
const main = h(
  'main',
  { class: 'stack' },
  h('header', { class: 'row' }, title, progress.element, writeOutputs, edit),
  state.element,
  results,
);
writeOutputs.hidden = true;
document.body.append(main);
progress.loading('Starting');

function roughly(seconds: number): string {
  if (seconds < 90) {
    return countOf(5 * Math.round(seconds / 5), 'second');
  }
  return seconds < 5400
    ? countOf(Math.round(seconds / 60), 'minute')
    : countOf(Math.round(seconds / 3600), 'hour');
}

function showStatus(next: ExperimentStatus): void {
  const run = (label: string): HTMLElement => button(label, ask('run'), { primary: true });
  const outdated = results.hidden ? '' : ' The results below are for an earlier version.';
  main.dataset.phase = next.phase;
  if (next.phase !== 'running') {
    progress.clear();
  }
  switch (next.phase) {
    case 'running':
      state.clear();
      return progress.loading(next.progress, ask('cancel'));
    case 'waiting':
      return state.empty(`This should take about ${roughly(next.seconds)}.${outdated}`, run('Run'));
    case 'cancelled':
      return state.empty('Cancelled before the last replicate.', run('Run Again'));
    case 'failed':
      return state.error(fromFailure(next.failure), run('Try Again'));
    case 'done':
      return state.clear();
  }
}

function showReport(report: ShownReport): void {
  const { columns, rows } = report.table;
  results.hidden = false;
  title.textContent = report.title ?? name;
  answer.set(report.headline);
  notices.set(report.notices);
  figures.show(report.figures);
  summary.hidden = rows.length === 0;
  summary.replaceChildren(
    h(
      'table',
      {},
      h('thead', {}, h('tr', {}, ...columns.map((label) => h('th', { scope: 'col' }, label)))),
      h('tbody', {}, ...rows.map((row) => h('tr', {}, ...row.map((cell) => h('td', {}, cell))))),
    ),
  );
  settings.replaceChildren(...report.settings.map((sentence) => h('li', {}, sentence)));
  writeOutputs.hidden = !report.hasOutputs;
  saveReplicates.hidden = !report.simulated;
  saveMatrices.hidden = !report.hasMatrices;
}

host.on('subject', ({ subject, title: text }) => {
  saveState(subject);
  title.textContent = name = text;
  edit.textContent = 'uri' in subject ? 'Edit File' : 'Save as File…';
});
host.on('status', showStatus);
host.on('report', showReport);
