/** Asks the host for evidence, and puts it together as its pieces arrive. */
import type { CalibrationEvidence } from '../../../src/model/discoveries/calibration';
import { withDraws, withReplicates } from '../../../src/model/discoveries/pieces';
import { decidingDrawCount, drawCount } from '../../../src/model/discoveries/procedures';
import type { DiscoveryRequest, DiscoveryResult } from '../../../src/model/discoveries/result';
import type { DiscoveriesProtocol } from '../../../src/model/protocol/discoveries';
import type { Progress } from '../../../src/model/protocol/protocol';
import type { Computation } from '../../../src/model/view/live-result';
import { Assembly } from '../../shared/assembly';
import { connect } from '../../shared/messaging';

export const host = connect<DiscoveriesProtocol>();

const draws = new Assembly(withDraws);
const replicates = new Assembly(withReplicates);
host.on('discoveriesDrawn', draws.receive);
host.on('discoveriesCalibrated', replicates.receive);

/** What is left to do, where that is not the list itself. */
function stageAfter({ evidence: { spec, draws: done } }: DiscoveryResult): string | undefined {
  if (done.length < decidingDrawCount(spec)) {
    return undefined;
  }
  return done.length < drawCount(spec)
    ? 'The list is final. Drawing again, to see how often each variable is selected'
    : 'Cross-validating the Lasso';
}

export function computeDiscoveries(
  request: DiscoveryRequest,
  { signal, onProgress, onPartial }: Computation<DiscoveryResult>,
): Promise<DiscoveryResult> {
  let stage: string | undefined;
  const report = (progress: Progress): void =>
    onProgress({ ...progress, stage: stage ?? progress.stage });
  return draws.follow(
    (run) => host.request('discoveriesRun', { run, request }, { signal, onProgress: report }),
    (partial) => {
      stage = stageAfter(partial);
      onPartial(partial);
    },
  );
}

export interface CalibrationRequest {
  request: DiscoveryRequest;
  replicates: number;
}

/** Fewer replicates than this are not shown: their standard error says too little. */
export const LEAST_REPLICATES = 10;

export function computeCalibration(
  params: CalibrationRequest,
  { onPartial, ...supervision }: Computation<CalibrationEvidence>,
): Promise<CalibrationEvidence> {
  return replicates.follow(
    (run) => host.request('discoveriesCalibrate', { run, ...params }, supervision),
    (partial) => partial.replicates.length >= LEAST_REPLICATES && onPartial(partial),
  );
}
