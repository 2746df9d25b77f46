/** A result crosses to its page in pieces, so that no draw or replicate is sent twice. */
import type { DrawsGrowth } from '../protocol/discoveries';
import type { CalibrationEvidence } from './calibration';
import type { DiscoveryResult } from './result';

/** What `result` has beyond the one that was `sent`. */
export function drawsSince(result: DiscoveryResult, sent?: DiscoveryResult): DrawsGrowth {
  const { evidence, lasso } = result;
  return {
    start: sent ? undefined : { ...result, evidence: { ...evidence, draws: [] } },
    draws: evidence.draws.slice(sent?.evidence.draws.length),
    lasso,
  };
}

export function withDraws(piece: DrawsGrowth, earlier?: DiscoveryResult): DiscoveryResult {
  const result = (piece.start ?? earlier) as DiscoveryResult;
  const draws = [...result.evidence.draws, ...piece.draws];
  return { ...result, evidence: { ...result.evidence, draws }, lasso: piece.lasso };
}

export function replicatesSince(
  calibration: CalibrationEvidence,
  sent?: CalibrationEvidence,
): CalibrationEvidence {
  return { ...calibration, replicates: calibration.replicates.slice(sent?.replicates.length) };
}

export function withReplicates(
  piece: CalibrationEvidence,
  earlier?: CalibrationEvidence,
): CalibrationEvidence {
  return { ...piece, replicates: [...(earlier?.replicates ?? []), ...piece.replicates] };
}
