/** Gets the path of graphs from the host, and keeps it, so that a typed λ costs one fit. */
import type { GraphRequest, GraphResult } from '../../../src/model/graph/graph';
import type { GraphProtocol } from '../../../src/model/protocol/graph';
import type { Supervision } from '../../../src/model/protocol/protocol';
import { connect } from '../../shared/messaging';

const host = connect<GraphProtocol>();

export interface PathInputs {
  request: GraphRequest;
  /** A further λ for the path. It takes no part in the choice. */
  extraLambda?: number;
}

export class PathFetcher {
  private kept?: { key: string; validity: AbortSignal; path: GraphResult };

  /** `validity` gives a signal that is aborted when the files or the way of reading them change. */
  constructor(private readonly validity: () => AbortSignal) {}

  pathOf(request: GraphRequest): GraphResult | undefined {
    const { kept } = this;
    return kept?.key === JSON.stringify(request) && !kept.validity.aborted ? kept.path : undefined;
  }

  async fetch(
    { request, extraLambda }: PathInputs,
    supervision: Supervision,
  ): Promise<GraphResult> {
    const validity = this.validity();
    const path = this.pathOf(request) ?? (await host.request('graphFit', request, supervision));
    this.kept = { key: JSON.stringify(request), validity, path };
    const { choice } = path;
    if (extraLambda === undefined || path.fits.some(({ lambda }) => lambda === extraLambda)) {
      return path;
    }
    const extra = await host.request(
      'graphFit',
      { ...request, lambdas: [extraLambda] },
      supervision,
    );
    const fits = [...path.fits, ...extra.fits].sort((a, b) => b.lambda - a.lambda);
    return {
      ...path,
      fits,
      choice: choice && { ...choice, index: fits.indexOf(path.fits[choice.index]) },
    };
  }
}
