/** The plot of the coefficients, in either of its two units. */
import type { Figure } from '../../../src/model/figure/figure';
import type { PathOutline } from '../../../src/model/path/path';
import type { PathLooks } from '../../../src/model/protocol/dataset';
import { decodeJson } from '../../../src/model/protocol/wire';
import { Growth } from '../../../src/model/view/growth';
import { FigureView } from '../../chart';
import { checkbox } from '../../shared/controls';
import { h } from '../../shared/dom';
import type { Result } from '../../shared/result';
import type { TabContext } from '../tab';
import { host } from './host';

const KEY = 'path.standardized';
const WHOLE_KEY = 'path.whole';

export class PathPlot {
  readonly element = h('div', { class: 'path-plot' });
  readonly view: FigureView;
  private readonly result: Result<PathLooks, Figure>;
  /** Undefined while there is no path. */
  private subject?: Pick<PathLooks, 'validated' | 'gamma'>;
  /** The number of steps of an unfinished path, and undefined for a whole one. */
  private readonly growth = new Growth<number | undefined>(undefined);

  /** The marks of cross-validation depend on `foldFields`. */
  constructor(
    private readonly context: TabContext,
    onCursor: (position: number) => void,
    foldFields: HTMLElement,
  ) {
    const units = checkbox({
      label: 'Multiply by each column’s SD',
      value: this.standardized,
      onChange: (standardized) => {
        context.remember(KEY, standardized);
        this.reload();
      },
    });
    units.element.title = 'Puts predictors with different units on one scale';
    const whole = checkbox({
      label: 'Whole path',
      value: this.whole,
      onChange: (wanted) => {
        context.remember(WHOLE_KEY, wanted);
        this.reload();
      },
    });
    whole.element.title = 'Goes on to the smallest λ, where the fit overfits or no longer changes';
    const hint = h('span', { class: 'muted last' }, 'Drag the cursor · Ctrl+scroll zooms');
    const content = h('div');
    this.result = context.result({
      stage: 'Drawing the path',
      quiet: true,
      content: [content],
      fields: [foldFields],
      dependsOn: () => this.subject?.validated === true,
      compute: (looks, computation) =>
        this.growth.follow(
          async (steps) =>
            decodeJson(await host.request('pathFigure', { ...looks, steps }, computation)),
          computation,
        ),
      show: (figure) => this.view.show(figure),
    });
    const toolbar = h('div', { class: 'row toolbar' }, units.element, whole.element, hint);
    this.element.append(toolbar, this.result.status, content);
    this.view = new FigureView(content, {
      zoom: true,
      onCursor,
      onPick: ({ series }) => this.view.highlight(series?.name),
    });
  }

  private get standardized(): boolean {
    return this.context.remembered<boolean>(KEY) ?? true;
  }

  private get whole(): boolean {
    return this.context.remembered<boolean>(WHOLE_KEY) ?? false;
  }

  /** The plot keeps up with a path that is growing, without being asked again. */
  follow({ steps, end }: PathOutline, isGrowing: boolean): void {
    this.growth.advance(end.reason === 'unfinished' ? steps.length : undefined, !isGrowing);
  }

  ask(validated: boolean, gamma?: number): void {
    this.subject = { validated, gamma };
    this.reload();
  }

  withdraw(): void {
    this.subject = undefined;
    this.result.withdraw();
  }

  private reload(): void {
    const { standardized, whole, subject } = this;
    if (subject) {
      this.result.ask({ standardized, whole, ...subject });
    }
  }
}
