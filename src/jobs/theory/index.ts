import { boundary, boundaryFigures } from './boundary';
import { diagram, plan, reading } from './diagram';
import { experiment } from './experiment';

export const jobs = { boundary, boundaryFigures, diagram, plan, reading, experiment };
