/** The host's side of the Checks tab. */
import * as vscode from 'vscode';
import { filesOfCheck } from '../../model/checks/checks';
import type { ChecksProtocol } from '../../model/protocol/checks';
import { pickColumns } from '../dataset/pick';
import type { DatasetSession } from '../dataset/session';

export function serveChecks(session: DatasetSession): void {
  const { runner } = session.host;
  const affinity = session.uri.fsPath;

  session.view.serve<ChecksProtocol>({
    async checksRun({ id, request }, supervision) {
      // The two conditions share their support, and so its files and their problems.
      const slot = id === 'kkt' ? id : 'support';
      const { report } = await session.track(slot, filesOfCheck(request), () =>
        runner.run(`checks.${id}`, request, { ...supervision, affinity }),
      );
      return report;
    },
    async checksPickColumns({ source, picked }, { signal }) {
      // Missing cells are for the check to bring up. They do not keep columns from being chosen.
      const request = { source: { ...source, missing: 'drop-rows' } } as const;
      const names = await runner.run('checks.predictors', request, { signal, affinity });
      return pickColumns({ title: 'Columns that truly matter', names: [...names], picked });
    },
    async checksCopy(markdown) {
      await vscode.env.clipboard.writeText(markdown);
    },
  });
}
