/** The host's side of the Checks tab. */
import * as vscode from 'vscode';
import type { ChecksProtocol } from '../../model/checks-protocol';
import type { Report } from '../../model/report';
import { pickColumns } from '../dataset/pick';
import type { DatasetSession } from '../dataset/session';

export function serveChecks(session: DatasetSession): void {
  const { runner } = session.host;
  const affinity = session.uri.fsPath;
  const reportOf = async (
    slot: string,
    inputs: (string | undefined)[],
    work: () => Promise<{ report: Report }>,
  ): Promise<Report> => (await session.track(slot, inputs, work)).report;

  session.view.serve<ChecksProtocol>({
    checksKkt: (request, supervision) =>
      reportOf('kkt', [request.coefficients, request.lambdaFile], () =>
        runner.run('checks.kkt', request, { ...supervision, affinity }),
      ),
    checksIrrepresentable: (request, supervision) =>
      reportOf('support', [request.truth], () =>
        runner.run('checks.irrepresentable', request, { ...supervision, affinity }),
      ),
    checksCompatibility: (request, supervision) =>
      reportOf('support', [request.truth], () =>
        runner.run('checks.compatibility', request, { ...supervision, affinity }),
      ),
    async checksPickColumns({ source, picked }, { signal }) {
      const names = await runner.run('checks.predictors', { source }, { signal, affinity });
      return pickColumns({ title: 'Columns that truly matter', names: [...names], picked });
    },
    async checksCopy(markdown) {
      await vscode.env.clipboard.writeText(markdown);
    },
  });
}
