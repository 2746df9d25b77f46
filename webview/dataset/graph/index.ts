/** The Graph tab: which variables are linked, given all the others. */
import type { InputProblem } from '../../../src/model/core/errors';
import type { Remedy } from '../../../src/model/core/remedy';
import type { CommandChoices } from '../../../src/model/data/data-options';
import type { Figure } from '../../../src/model/figure/figure';
import {
  type GraphFit,
  type GraphResult,
  MOST_VARIABLES,
  REGRESSION_OPTIONS,
  withoutRegression,
} from '../../../src/model/graph/graph';
import type { GraphProtocol } from '../../../src/model/protocol/graph';
import { graphFigures, graphReport } from '../../../src/reports/graph/report';
import { FigureView } from '../../chart';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import { KeyedList, type Part } from '../../shared/keyed-list';
import { connect } from '../../shared/messaging';
import type { Result } from '../../shared/result';
import { requireSettled } from '../../shared/typed-field';
import { applyRemedy, otherActions } from '../remedies';
import { ReportView } from '../report-view';
import type { Tab, TabContext } from '../tab';
import { type GraphChoices, GraphForm, NO_CURSOR } from './form';
import { PathFetcher, type PathInputs } from './path-fetcher';
import './graph.css';

const host = connect<GraphProtocol>();

const KEY = 'graph';
/** Up to this many variables, a path is quick enough to start unasked. */
const QUICK_VARIABLES = 500;
const SLOW = 'A graph of this many variables takes a while.';
/** In pixels. */
const NETWORK_HEIGHT = 540;
const CURVE_HEIGHT = 155;

export class GraphTab implements Tab {
  readonly element: HTMLElement;
  private readonly form: GraphForm;
  private readonly view: ReportView;
  private readonly subject = h('p', { class: 'muted' });
  private readonly network: FigureView;
  private readonly curves: KeyedList<Figure>;
  private readonly path: Result<PathInputs, GraphResult>;
  private readonly fetcher: PathFetcher;
  /** The fit whose places the points keep. */
  private held?: GraphFit;
  /** On show. It stays, dimmed, when it is out of date. */
  private shown?: { result: GraphResult; fit: GraphFit };

  constructor(private readonly context: TabContext) {
    const remedier = (remedy: Remedy): (() => void) | undefined => this.remedier(remedy);
    this.fetcher = new PathFetcher(() => context.signal());
    this.form = new GraphForm({
      onChoice: (changes) => this.choose(changes),
      onStep: (index) => this.choose({ lambda: this.shown?.result.fits[index].lambda }),
      onHold: (isHeld) => this.hold(isHeld),
      pickTruth: () => context.pickFile('The true edges'),
    });

    const picture = h('div', { class: 'graph-network' });
    this.network = new FigureView(picture, { zoom: true, height: NETWORK_HEIGHT });
    this.curves = new KeyedList<Figure>(
      h('div', { class: 'graph-curves' }),
      ({ id }) => id,
      (figure) => this.curvePart(figure),
    );
    this.view = new ReportView({
      remedier,
      afterHeadline: h('div', { class: 'graph-figures' }, picture, this.curves.element),
      actions: [
        button('Save Edges as CSV…', () => this.saveEdges()),
        button('Save as Markdown…', () => this.saveReport('md')),
        button('Save as LaTeX…', () => this.saveReport('tex')),
      ],
    });
    const answer = h('div', { class: 'stack graph-answer' }, this.view.element, this.subject);

    this.path = context.result({
      stage: 'Fitting the graph',
      content: [answer],
      fields: [this.form.element],
      compute: (inputs, { signal, onProgress }) =>
        this.fetcher.fetch(inputs, { signal, onProgress }),
      show: (result) => this.draw(result),
      remedier,
      waysOn: (error, tryAgain) => [...this.waysOn(error), tryAgain],
    });
    this.element = h('div', { class: 'stack graph' }, this.form.element, this.path.status, answer);
  }

  refresh(): void {
    this.update();
  }

  /** To run the command is to ask, however slow the work. */
  reveal(): void {
    const { phase } = this.path.standing;
    if (phase === 'waiting' || phase === 'cancelled') {
      this.path.start();
    }
  }

  async command(): Promise<Omit<CommandChoices, 'path'>> {
    requireSettled(this.form.element);
    const { gamma, maxFdp, top, truth, lambda } = this.choices;
    const unused = Object.keys(REGRESSION_OPTIONS).map((key) => [key, undefined]);
    const at =
      lambda === undefined ? { gamma, maxFdp } : { lambda: (await this.current()).fit.lambda };
    return { name: 'graph', options: { ...Object.fromEntries(unused), ...at, top, truth } };
  }

  private get choices(): GraphChoices {
    return this.context.remembered<GraphChoices>(KEY) ?? {};
  }

  private choose(changes: GraphChoices): void {
    this.context.remember(KEY, { ...this.choices, ...changes });
    this.update();
  }

  /** A move of the cursor changes no inputs, so it computes nothing and cancels nothing. */
  private update(): void {
    const { context, choices } = this;
    this.form.show(choices);
    if (context.signal().aborted) {
      return;
    }
    const { gamma, maxFdp, top, truth, extraLambda } = choices;
    const request = { source: withoutRegression(context.source()), gamma, maxFdp, top, truth };
    const count = Math.min(top ?? Infinity, context.summary().p);
    // Too many are refused at once.
    if (count <= QUICK_VARIABLES || count > MOST_VARIABLES || this.fetcher.pathOf(request)) {
      this.path.ask({ request, extraLambda });
    } else {
      const start = button('Fit the Graph', () => this.path.start(), { primary: true });
      this.path.offer({ request, extraLambda }, SLOW, start);
    }
    if (this.path.value) {
      this.draw(this.path.value);
    }
  }

  /** The fit nearest to the cursor. */
  private fitIn({ fits, choice }: GraphResult): GraphFit {
    const { lambda } = this.choices;
    if (lambda === undefined) {
      return fits[choice?.index ?? 0];
    }
    const distance = (fit: GraphFit): number => Math.abs(fit.lambda - lambda);
    return fits.reduce((best, fit) => (distance(fit) < distance(best) ? fit : best));
  }

  private draw(result: GraphResult): void {
    const fit = this.fitIn(result);
    const lambdas = result.fits.map(({ lambda }) => lambda);
    this.form.showCursor(lambdas, result.fits.indexOf(fit));
    if (result.names.join() !== this.shown?.result.names.join()) {
      this.held = undefined;
      this.form.showHeld(false);
    }
    if (fit !== this.shown?.fit || result !== this.shown.result) {
      this.shown = { result, fit };
      this.subject.textContent = result.read.description;
      this.view.show(graphReport(result, fit), []);
      this.drawFigures(result, fit);
    }
  }

  private drawFigures(result: GraphResult, fit: GraphFit): void {
    const [network, ...curves] = graphFigures(result, fit, this.held);
    this.network.show(network);
    this.curves.show(curves);
  }

  private hold(isHeld: boolean): void {
    this.held = isHeld ? this.shown?.fit : undefined;
    if (this.shown) {
      this.drawFigures(this.shown.result, this.shown.fit);
    }
  }

  private curvePart({ id }: Figure): Part<Figure> {
    const element = h('div');
    const hasCursor = id !== 'tradeoff';
    const onCursor = (lambda: number): void => {
      this.choose({ lambda });
      view.setCursor(this.shown?.fit.lambda);
    };
    const view = new FigureView(element, { height: CURVE_HEIGHT, ...(hasCursor && { onCursor }) });
    const show = (figure: Figure): void => {
      view.show(figure);
      view.setCursor(hasCursor ? this.shown?.fit.lambda : undefined);
    };
    return { element, show, dispose: () => view.dispose() };
  }

  private async current(): Promise<{ result: GraphResult; fit: GraphFit }> {
    const { value: result } = await this.path.current();
    return { result, fit: this.fitIn(result) };
  }

  private async saveEdges(): Promise<string> {
    const { result, fit } = await this.current();
    return host.request('graphSaveEdges', { ...result, fits: [fit], choice: undefined });
  }

  private async saveReport(suffix: 'md' | 'tex'): Promise<string> {
    const { result, fit } = await this.current();
    const report = { ...graphReport(result, fit), figures: graphFigures(result, fit, this.held) };
    return host.request('graphSaveReport', { report, suffix });
  }

  private remedier(remedy: Remedy): (() => void) | undefined {
    const { option, value } = remedy;
    return (option === 'top' || option === 'maxFdp') && typeof value === 'number'
      ? () => this.choose({ [option]: value, ...NO_CURSOR })
      : applyRemedy(this.context, remedy);
  }

  private waysOn(error: Error): HTMLElement[] {
    const { code, places = [] } = error as Partial<InputProblem>;
    if (code === 'lambda-too-small') {
      return [button('Return to the Path', () => this.choose(NO_CURSOR))];
    }
    const isOfTruth = places.some(({ file }) => file === this.choices.truth);
    return [
      ...otherActions(this.context, error, true),
      ...(isOfTruth
        ? [button('Go On Without True Edges', () => this.choose({ truth: undefined }))]
        : []),
    ];
  }
}
