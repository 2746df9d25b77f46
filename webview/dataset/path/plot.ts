/** The plot of the coefficients, in either of its two units. */
import type { Figure, Rule } from '../../../src/model/figure';
import type { Supervision } from '../../../src/model/protocol';
import { FigureView } from '../../chart';
import { checkbox } from '../../shared/controls';
import { h } from '../../shared/dom';
import type { TabContext } from '../tab';
import { host } from './host';

const KEY = 'path.standardized';

interface Listeners {
  onCursor(position: number): void;
  onError(error: unknown): void;
}

export class PathPlot {
  readonly element = h('div', { class: 'path-plot' });
  readonly view: FigureView;
  private figure?: Figure;
  private rules: Rule[] = [];

  constructor(
    private readonly context: TabContext,
    { onCursor, onError }: Listeners,
  ) {
    const units = checkbox({
      label: 'Multiply by each column’s SD',
      value: this.standardized,
      onChange: (standardized) => {
        context.remember(KEY, standardized);
        this.load({ signal: context.signal() }).catch(onError);
      },
    });
    units.element.title = 'Puts predictors with different units on one scale';
    const hint = h(
      'span',
      { class: 'muted last' },
      'Drag to move the cursor · Ctrl+scroll to zoom',
    );
    this.element.append(h('div', { class: 'row toolbar' }, units.element, hint));
    this.view = new FigureView(this.element, {
      zoom: true,
      onCursor,
      onPick: ({ series }) => this.view.highlight(series?.name),
    });
  }

  private get standardized(): boolean {
    return this.context.remembered<boolean>(KEY) ?? true;
  }

  async load({ signal }: Supervision): Promise<void> {
    const { standardized } = this;
    this.figure = await host.latest('pathFigure', { standardized }, { signal });
    this.draw();
  }

  /** Marks the λ that cross-validation chose. */
  mark(rules: Rule[]): void {
    if (rules.length + this.rules.length > 0) {
      this.rules = rules;
      this.draw();
    }
  }

  private draw(): void {
    if (this.figure) {
      const [panel] = this.figure.panels;
      const rules = [...(panel.rules ?? []), ...this.rules];
      this.view.show({ ...this.figure, panels: [{ ...panel, rules }] });
    }
  }
}
