import type { PathProtocol } from '../../../src/model/protocol/dataset';
import { connect } from '../../shared/messaging';

export const host = connect<PathProtocol>();
