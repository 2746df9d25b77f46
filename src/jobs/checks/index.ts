import { checkCompatibility } from '../../checks/compatibility/check';
import { checkIrrepresentable } from '../../checks/irrepresentable/check';
import { loadDesign } from '../../data/dataset';
import type { DataSource } from '../../model/data/data-options';
import { compatibilityReport } from '../../reports/checks/compatibility';
import { irrepresentableReport } from '../../reports/checks/irrepresentable';
import type { Job } from '../job';
import { kkt } from './kkt';
import { supportJob } from './support';

/** The predictors after coding, which a support is chosen from. */
const predictors: Job<{ source: DataSource }, readonly string[]> = async (
  { source },
  { monitor },
) => (await loadDesign(source, monitor)).data.names;

const irrepresentable = supportJob(checkIrrepresentable, irrepresentableReport);
const compatibility = supportJob(checkCompatibility, compatibilityReport);

export const jobs = { kkt, irrepresentable, compatibility, predictors };
