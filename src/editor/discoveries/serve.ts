/** The host's side of the Discoveries tab. */
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Output } from '../../export/outputs';
import { gatherCalibration, gatherDiscoveries } from '../../jobs/discoveries/gather';
import type { DiscoveryPlan } from '../../jobs/discoveries/plan';
import { CancelledError, InputError } from '../../model/core/errors';
import { reportMarkdown } from '../../model/core/report';
import { withControls } from '../../model/data/view-terms';
import type { DiscoveryList } from '../../model/discoveries/list';
import { drawsSince, replicatesSince } from '../../model/discoveries/pieces';
import type { DiscoveryRequest } from '../../model/discoveries/result';
import type { DiscoveriesProtocol } from '../../model/protocol/discoveries';
import type { Supervision } from '../../model/protocol/protocol';
import { variablesCsv } from '../../reports/discoveries/csv';
import { saveBesideData, saveReport } from '../dataset/save';
import type { DatasetSession } from '../dataset/session';
import { inPieces } from './in-pieces';

export function serveDiscoveries(session: DatasetSession): void {
  const { runner } = session.host;
  const affinity = session.uri.fsPath;
  /** That of the last run, which its calibration shares. */
  let kept: { request: DiscoveryRequest; plan: DiscoveryPlan } | undefined;

  /** The options kept for model-X are set aside when the automatic choice is another procedure. */
  async function planFor(
    request: DiscoveryRequest,
    supervision: Supervision,
  ): Promise<DiscoveryPlan> {
    const options = { ...supervision, affinity, priority: 'batch' } as const;
    try {
      return await runner.run('discoveries.plan', request, options);
    } catch (error) {
      const isStray = error instanceof InputError && error.code === 'option-not-applicable';
      if (!isStray || request.procedure) {
        throw error;
      }
      const { source, seed, cv, folds } = request;
      return runner.run('discoveries.plan', { source, seed, cv, folds }, options);
    }
  }

  const send = session.view.serve<DiscoveriesProtocol>({
    async discoveriesRun({ run, request }, supervision) {
      kept = undefined;
      const plan = await session.track('discoveries', [request.folds], () =>
        planFor(request, supervision),
      );
      if (!supervision.signal.aborted) {
        kept = { request, plan };
      }
      return inPieces(
        (onPartial) => gatherDiscoveries(runner, plan, { ...supervision, onPartial }),
        drawsSince,
        (piece) => send('discoveriesDrawn', { run, piece }),
      );
    },

    discoveriesCalibrate({ run, request, replicates }, supervision) {
      if (!kept || !isDeepStrictEqual(kept.request, request)) {
        throw new CancelledError();
      }
      const { plan } = kept;
      return inPieces(
        (onPartial) => gatherCalibration(runner, plan, { ...supervision, replicates, onPartial }),
        replicatesSince,
        (piece) => send('discoveriesCalibrated', { run, piece }),
      );
    },

    async discoveriesCopy(report) {
      await vscode.env.clipboard.writeText(reportMarkdown(report, withControls));
      return 'Copied the report as Markdown.';
    },
    discoveriesSaveReport: ({ report, suffix }, { signal }) =>
      saveReport(session, report, `discoveries.${suffix}`, signal),
    discoveriesSaveVariables(content, { signal }) {
      const outputsAt = (path: string): Output<DiscoveryList>[] => [{ path, text: variablesCsv }];
      return saveBesideData(session, { ending: 'variables.csv', content, outputsAt }, signal);
    },
  });
}
