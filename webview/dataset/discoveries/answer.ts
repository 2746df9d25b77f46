/** The list at one level: its sentence, its pictures, its variables, and the ways to take it away. */
import { InputError } from '../../../src/model/core/errors';
import type { Notice } from '../../../src/model/core/notice';
import type { Report } from '../../../src/model/core/report';
import type { DiscoveryChoices } from '../../../src/model/discoveries/choices';
import { discoveriesAt, type DiscoveryList } from '../../../src/model/discoveries/list';
import {
  type ProcedureName,
  PROCEDURES,
  statisticName,
} from '../../../src/model/discoveries/procedures';
import type { DiscoveryResult } from '../../../src/model/discoveries/result';
import { percent } from '../../../src/reports/discoveries/headline';
import { drawsDone, markPartial } from '../../../src/reports/discoveries/partial';
import { discoveryReport } from '../../../src/reports/discoveries/report';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import type { Remedier } from '../../shared/feedback';
import { ReportView } from '../report-view';
import { host } from './host';
import { VariableTable } from './variables';

export interface Findings {
  result: DiscoveryResult;
  list: DiscoveryList;
  report: Report;
}

interface Listeners {
  onChoice(changes: DiscoveryChoices): void;
  /** Waits for the findings of the present choices, or refuses. */
  current(): Promise<Findings>;
  remedier: Remedier;
}

/** Knockoffs select many variables or none. These can select a few, on the same designs. */
const FOR_FEW_SIGNALS: Partial<Record<ProcedureName, { name: ProcedureName; label: string }>> = {
  knockoffs: { name: 'by', label: 'Use Benjamini–Yekutieli' },
  'model-x': { name: 'stability', label: 'Use Stability Selection' },
};

const IN_THE_HEADLINE = ['Procedure', 'Guarantee'];

const MEANING_OF_W: [string, string] = [
  'Statistic W',
  'how far a variable beats its knockoff. Below 0 the knockoff won, whatever the sign of the effect',
];

export function findingsAt(result: DiscoveryResult, fdr: number, replicates: number): Findings {
  const list = discoveriesAt(result, fdr);
  const report = markPartial(discoveryReport(result, fdr, list), list, replicates);
  return { result, list, report };
}

export class Answer {
  readonly element: HTMLElement;
  private readonly view: ReportView;
  private readonly variables = new VariableTable();
  private readonly methods = h('p');
  private readonly toLeast = button('', () => this.take({ fdr: this.list?.leastFdr ?? undefined }));
  private readonly toOther = button('', () =>
    this.take({ procedure: this.list && FOR_FEW_SIGNALS[this.list.procedure]?.name }),
  );
  private readonly waysOn = h(
    'div',
    { class: 'row discovery-ways' },
    this.toLeast,
    this.toOther,
    h(
      'span',
      { class: 'muted' },
      'Choosing after a look voids the guarantee, so say that you did.',
    ),
  );
  private list?: DiscoveryList;

  constructor(private readonly listeners: Listeners) {
    const saveAs = (label: string, suffix: 'md' | 'tex'): HTMLElement =>
      button(label, () => this.saveReport(suffix), {
        title: 'The report with a methods paragraph, and its figure in a file beside it',
      });
    this.view = new ReportView({
      remedier: listeners.remedier,
      afterHeadline: this.waysOn,
      actions: [
        saveAs('Save as Markdown…', 'md'),
        saveAs('Save as LaTeX…', 'tex'),
        button('Save Variables as CSV…', () => this.saveVariables()),
        button('Copy as Markdown', () => this.copy()),
      ],
    });
    this.element = h(
      'div',
      { class: 'stack discovery-answer', tabindex: -1 },
      this.view.element,
      this.variables.element,
      h('details', {}, h('summary', {}, 'Methods paragraph'), this.methods),
    );
  }

  /** `known` are notices that the page shows already. */
  show({ result, list, report }: Findings, known: readonly Notice[]): void {
    this.list = list;
    // One table of all the variables stands for the report's two short ones.
    const tables = report.tables.filter(({ id }) => id === 'calibration');
    const facts = report.facts.filter(([label]) => !IN_THE_HEADLINE.includes(label));
    if (statisticName(result.evidence.spec) === MEANING_OF_W[0]) {
      facts.push(MEANING_OF_W);
    }
    this.view.show({ ...report, facts, tables }, known);
    this.variables.show(result, list);
    this.methods.textContent = report.methods ?? '';

    const { selected, draws, leastFdr, procedure } = list;
    const other = FOR_FEW_SIGNALS[procedure];
    const hasLeast = leastFdr !== null && result.evidence.spec.cutoff === undefined;
    this.waysOn.hidden = selected.length > 0 || !draws.settled || !(hasLeast || other);
    this.toLeast.hidden = !hasLeast;
    this.toLeast.textContent = `Show the List at ${percent(leastFdr ?? 1)}`;
    this.toOther.hidden = !other;
    this.toOther.textContent = other?.label ?? '';
    this.toOther.title = `${PROCEDURES[procedure].label} cannot give a short list, and this can`;
  }

  /** The button that was pressed is about to go, and must not take the focus with it. */
  private take(changes: DiscoveryChoices): void {
    this.element.focus({ preventScroll: true });
    this.listeners.onChoice(changes);
  }

  private async copy(): Promise<string> {
    return host.request('discoveriesCopy', (await this.listeners.current()).report);
  }

  private async saveReport(suffix: 'md' | 'tex'): Promise<string> {
    const { report } = await this.listeners.current();
    return host.request('discoveriesSaveReport', { report, suffix });
  }

  private async saveVariables(): Promise<string> {
    const { list } = await this.listeners.current();
    const done = drawsDone(list);
    if (done) {
      throw new InputError(
        `Nothing was saved: only ${done} are done, which a CSV file cannot say. Start again first.`,
        { code: 'not-current' },
      );
    }
    return host.request('discoveriesSaveVariables', list);
  }
}
