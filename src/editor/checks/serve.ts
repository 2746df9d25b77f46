/** The host's side of the Checks tab. */
import * as vscode from 'vscode';
import type { ChecksProtocol } from '../../model/checks-protocol';
import type { Report } from '../../model/report';
import type { DatasetSession } from '../dataset/session';

async function pickColumns(names: readonly string[], picked: string[]): Promise<string[] | undefined> {
  const chosen = new Set(picked);
  const items = await vscode.window.showQuickPick(
    names.map((label) => ({ label, picked: chosen.has(label) })),
    { canPickMany: true, title: 'Support', placeHolder: 'Tick the columns that truly matter' },
  );
  return items?.map(({ label }) => label);
}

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
    checksPickColumns: async ({ source, picked }, { signal }) =>
      pickColumns(await runner.run('checks.predictors', { source }, { signal, affinity }), picked),
    async checksCopy(markdown) {
      await vscode.env.clipboard.writeText(markdown);
    },
  });
}
