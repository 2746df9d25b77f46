import path from 'node:path';
import type { ExperimentPlan } from '../../experiments/run/plan';
import { sidecarPath } from '../../export/files/seal';
import { checkOutputs } from '../../jobs/experiment/outputs';
import type { OutputStatus } from '../../model/experiment/outputs';
import { FileWatch } from '../file-watch';

/** Tells how a plan's outputs stand, and again whenever anybody writes or deletes one. */
export class OutputWatch {
  statuses: OutputStatus[] = [];

  private followed?: { plan: ExperimentPlan; folder: string };
  private checks = 0;
  private readonly disk = new FileWatch(() => void this.check());

  constructor(private readonly onChange: (statuses: OutputStatus[]) => void) {}

  /** Outputs are named relative to `folder`. With no plan there are none, and the watch ends. */
  follow(plan?: ExperimentPlan, folder = ''): Promise<void> {
    this.followed = plan && { plan, folder };
    const files = plan?.experiment.plots.flatMap(({ outputs }) => outputs) ?? [];
    this.disk.watch([...files, ...files.map(sidecarPath)]);
    return this.check();
  }

  isUpToDate(file: string): boolean {
    const name = path.relative(this.followed?.folder ?? '', file);
    return this.statuses.some((status) => status.path === name && status.state === 'current');
  }

  async check(): Promise<void> {
    const { followed } = this;
    const turn = ++this.checks;
    const statuses = followed ? await checkOutputs(followed.plan, followed.folder) : [];
    if (turn === this.checks) {
      this.statuses = statuses;
      this.onChange(statuses);
    }
  }
}
