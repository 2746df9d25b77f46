import type { PathChoices, PathProtocol, ShownPath } from '../../../src/model/protocol/dataset';
import type { Computation } from '../../../src/model/view/live-result';
import { Assembly } from '../../shared/assembly';
import { connect } from '../../shared/messaging';

export const host = connect<PathProtocol>();

const starts = new Assembly((newest: ShownPath): ShownPath => newest);
host.on('pathGrown', starts.receive);

export function computePath(
  choices: PathChoices,
  { onPartial, ...supervision }: Computation<ShownPath>,
): Promise<ShownPath> {
  return starts.follow(
    (run) => host.request('pathSolve', { run, choices }, supervision),
    onPartial,
  );
}
