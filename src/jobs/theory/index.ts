import { ready } from '../job';
import { boundary, boundaryFigures } from './boundary';
import { diagram, plan, reading } from './diagram';
import { experiment } from './experiment';

export const jobs = { ready, boundary, boundaryFigures, diagram, plan, reading, experiment };
