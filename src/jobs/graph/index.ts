import { fitGraph } from './fit';

export const jobs = { fit: fitGraph };
