/** The Experiment view: the answer, the plots as they fill in, then the numbers. */
import { InputError } from '../../src/model/core/errors';
import { needsResults } from '../../src/model/experiment/external';
import type { ExperimentProtocol, ShownReport } from '../../src/model/protocol/experiment';
import { figureList } from '../chart';
import { answer as answerOf } from '../shared/actions';
import { button } from '../shared/controls';
import { h } from '../shared/dom';
import { headline, noticeList, type Remedier } from '../shared/feedback';
import { connect, saveState } from '../shared/messaging';
import { ResultRegion } from '../shared/result-region';
import { measureTableElement } from './measure-table';
import { outputsLine } from './outputs-line';
import { storeLine } from './store-line';
import './experiment.css';

const host = connect<ExperimentProtocol>();

const run = (): void => void answerOf(host.request('run'));
const cancel = (): void => void answerOf(host.request('cancel'));
let isSimulating = false;

/** A remedy that has a place among the keys is written into the file. */
const remedier: Remedier = (remedy) => remedy.within && (() => host.request('applyRemedy', remedy));

async function save(what: 'saveReplicates' | 'saveMatrices'): Promise<string> {
  await region.whenCurrent();
  return host.request(what);
}

/** Of the file or preset. */
let name = '';
const title = h('h1');
const edit = button('Edit File', () => host.request('edit'));
const outputs = outputsLine(() => host.request('writeOutputs'));
const store = storeLine(run);
const saveReplicates = button('Save Replicates…', () => save('saveReplicates'), {
  title: 'Each replicate’s summaries, as CSV',
});
const saveMatrices = button('Save X, y and β…', () => save('saveMatrices'), {
  title: 'One replicate’s data, as CSV',
});
const exportData = (primary = false): HTMLElement =>
  button('Export All Data…', () => host.request('exportData'), {
    title: 'Every replicate’s X, y and β, for a method of your own',
    primary,
  });
const saveAllData = exportData();
const answer = headline();
const notices = noticeList(remedier);
const figures = figureList('figures');
const tables = h('div', { class: 'stack' });
const summary = h('div', {
  class: 'summary',
  tabindex: 0,
  role: 'region',
  'aria-label': 'Summaries',
});
const settings = h('ul', { class: 'settings muted' });
const results = h(
  'div',
  { class: 'stack results' },
  answer.element,
  figures.element,
  tables,
  notices.element,
  summary,
  settings,
  h('div', { class: 'row' }, saveReplicates, saveMatrices, saveAllData),
);
const region = new ResultRegion({
  content: [results],
  start: run,
  cancel,
  remedier,
  waysOn: (error, tryAgain) => [
    ...(error instanceof InputError && needsResults(error.code)
      ? [exportData(true), button('Starter Script…', () => host.request('openStarter'))]
      : [tryAgain]),
    isSimulating && button('Cancel the Earlier Run', cancel),
  ],
});
region.invitation = [
  button('Run', run, { primary: true }),
  button('Store…', () => host.request('chooseStore'), {
    title: 'Choose a folder that keeps finished replicates, or has them from another machine',
  }),
  button('Slurm Script…', () => host.request('writeSlurmScript'), {
    title: 'Write the job array that runs this on a cluster',
  }),
];

const main = h(
  'main',
  { class: 'stack' },
  h('header', {}, title, region.status.element, edit, store.element, outputs.element),
  results,
);
document.body.append(main);

function showReport(report: ShownReport): void {
  const { columns, rows } = report.table;
  title.textContent = report.title ?? name;
  answer.set([report.partial ?? [], report.headline].flat().join(' '));
  notices.set(report.notices);
  figures.show(report.figures);
  tables.hidden = report.tables.length === 0;
  tables.replaceChildren(...report.tables.map(measureTableElement));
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
  saveReplicates.hidden = !report.simulated;
  saveMatrices.hidden = saveAllData.hidden = !report.hasMatrices;
}

host.on('subject', ({ subject, title: text }) => {
  saveState(subject);
  title.textContent = name = text;
  edit.textContent = 'uri' in subject ? 'Edit File' : 'Save as File…';
});
host.on('standing', (standing) => {
  main.dataset.phase = standing.phase;
  isSimulating = standing.isSimulating;
  region.show(standing);
});
host.on('store', store.show);
host.on('outputs', outputs.show);
host.on('report', showReport);
