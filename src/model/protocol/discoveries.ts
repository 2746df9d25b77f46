import type { Report } from '../core/report';
import type { CalibrationEvidence } from '../discoveries/calibration';
import type { Draw } from '../discoveries/evidence';
import type { DiscoveryList } from '../discoveries/list';
import type { DiscoveryRequest, DiscoveryResult, LassoChoices } from '../discoveries/result';

/** What a run has added since it last sent anything. */
export interface DrawsGrowth {
  /** The result before any draw. It comes with the first growth alone. */
  start?: DiscoveryResult;
  draws: Draw[];
  lasso?: LassoChoices;
}

/**
 * The host computes evidence, and the page applies the level to it. A result comes in pieces: events
 * that bear the `run` of their request, and then the request's answer, which is the last piece.
 */
export interface DiscoveriesProtocol {
  requests: {
    discoveriesRun(params: { run: number; request: DiscoveryRequest }): DrawsGrowth;
    discoveriesCalibrate(params: {
      run: number;
      request: DiscoveryRequest;
      replicates: number;
    }): CalibrationEvidence;

    /** These three give a sentence that says what was done, or '' if the user backed out. */
    discoveriesCopy(report: Report): string;
    discoveriesSaveReport(params: { report: Report; suffix: 'md' | 'tex' }): string;
    discoveriesSaveVariables(list: DiscoveryList): string;
  };
  events: {
    discoveriesDrawn: { run: number; piece: DrawsGrowth };
    /** With the new replicates alone. */
    discoveriesCalibrated: { run: number; piece: CalibrationEvidence };
  };
}
