/** FDP against TPP, with the fit at the cursor marked. */
import type { Figure, PointSeries } from '../../../src/model/figure/figure';
import { formatNumber, formatPercent } from '../../../src/model/core/format';
import type { NamedFit, PathOutline } from '../../../src/model/path/path';
import { unitNames } from '../../../src/model/path/selected';
import { FigureView } from '../../chart';
import { h, section } from '../../shared/dom';

export class TradeoffPanel {
  private readonly sentence = h('p');
  readonly element = section('False discoveries', this.sentence);
  private readonly view = new FigureView(this.element, { height: 300, zoom: true });
  private figure?: Figure;

  setFigure(figure: Figure | undefined): void {
    this.figure = figure;
  }

  showFit({ lambda, coefficients }: NamedFit, { discoveries, groups }: PathOutline): void {
    if (!this.figure || !discoveries) {
      return;
    }
    const signals = new Set(discoveries.signals);
    const selected = unitNames(coefficients.filter(({ penalized }) => penalized));
    const found = selected.filter((name) => signals.has(name)).length;
    const tpp = found / signals.size;
    const fdp = (selected.length - found) / Math.max(selected.length, 1);
    this.sentence.textContent = `At the cursor${groups ? ', counted by group' : ''}, TPP is ${formatPercent(tpp)} and FDP is ${formatPercent(fdp)}.`;

    const name =
      lambda === null ? `${selected.length} selected` : `λ = ${formatNumber(lambda)} (mean scale)`;
    const point: PointSeries = {
      kind: 'points',
      name,
      legend: name,
      colour: 1,
      marker: 'diamond',
      size: 'large',
      x: [tpp],
      y: [fdp],
    };
    const [panel] = this.figure.panels;
    this.view.show({ ...this.figure, panels: [{ ...panel, series: [...panel.series, point] }] });
  }
}
