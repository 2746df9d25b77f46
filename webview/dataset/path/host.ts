import type { PathProtocol } from '../../../src/model/dataset-protocol';
import { connect } from '../../shared/messaging';

export const host = connect<PathProtocol>();
