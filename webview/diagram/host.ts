import type { DiagramProtocol } from '../../src/model/protocol/diagram';
import { connect } from '../shared/messaging';

export const host = connect<DiagramProtocol>();
