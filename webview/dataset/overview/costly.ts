import type { Supervision } from '../../../src/model/protocol/protocol';
import { button } from '../../shared/controls';
import { h, section } from '../../shared/dom';
import type { Result } from '../../shared/result';
import type { TabContext } from '../tab';

interface Wording {
  title: string;
  stage: string;
  action: string;
}

/** A section of the Overview that is computed unasked only when that is quick. */
export abstract class CostlySection<Value> {
  readonly element: HTMLElement;
  protected readonly content = h('div', { class: 'stack' });
  private readonly result: Result<null, Value>;

  constructor(
    protected readonly context: TabContext,
    private readonly wording: Wording,
  ) {
    this.result = context.result({
      stage: wording.stage,
      content: [this.content],
      compute: (_, supervision) => this.compute(supervision),
      show: (value) => this.show(value),
    });
    this.element = section(wording.title, this.result.status, this.content);
  }

  protected abstract compute(supervision: Supervision): Promise<Value>;
  protected abstract show(value: Value): void;

  protected offer(applies: boolean, cheap: boolean): void {
    this.element.hidden = !applies;
    if (applies && cheap) {
      this.result.ask(null);
    } else {
      const start = button(this.wording.action, () => this.result.start());
      this.result.offer(null, 'This takes a while on a design of this size.', start);
    }
  }
}
