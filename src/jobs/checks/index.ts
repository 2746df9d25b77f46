import { loadDesign } from '../../data/dataset';
import type { DataSource } from '../../model/data-options';
import type { Job } from '../job';
import { compatibility } from './compatibility';
import { irrepresentable } from './irrepresentable';
import { kkt } from './kkt';

/** The predictors after coding, which a support is chosen from. */
const predictors: Job<{ source: DataSource }, readonly string[]> = async (
  { source },
  { monitor },
) => (await loadDesign(source, monitor)).data.names;

export const jobs = { kkt, irrepresentable, compatibility, predictors };
