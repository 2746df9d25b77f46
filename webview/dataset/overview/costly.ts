import type { Supervision } from '../../../src/model/protocol';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import { section } from '../parts';
import type { TabContext } from '../tab';
import { Task } from '../task';

interface Wording {
  title: string;
  stage: string;
  action: string;
}

/** A section of the Overview that is computed unasked only when that is quick. */
export abstract class CostlySection {
  readonly element: HTMLElement;
  protected readonly content = h('div', { class: 'stack', hidden: true });
  private readonly task = new Task();

  constructor(
    protected readonly context: TabContext,
    private readonly wording: Wording,
  ) {
    this.element = section(wording.title, this.task.element, this.content);
  }

  protected abstract compute(supervision: Supervision): Promise<void>;

  protected offer(applies: boolean, cheap: boolean): void {
    this.task.stop();
    this.element.hidden = !applies;
    if (applies && cheap) {
      this.start();
    } else {
      this.content.hidden = true;
      this.task.status.empty(
        'This takes a while on a design of this size.',
        button(this.wording.action, () => this.start()),
      );
    }
  }

  private start(): void {
    this.content.ariaBusy = 'true';
    void this.task.run({
      stage: this.wording.stage,
      signal: this.context.signal(),
      perform: async (supervision) => {
        await this.compute(supervision);
        this.content.hidden = false;
        this.content.ariaBusy = 'false';
      },
      onStop: () => (this.content.hidden = true),
    });
  }
}
