/** The bundled experiments. Each is a plain experiment file in presets/. */
import correlated from '../../../presets/correlated.lasso.json';
import errorRate from '../../../presets/error-rate.lasso.json';
import figure1 from '../../../presets/figure-1.lasso.json';
import figure2 from '../../../presets/figure-2.lasso.json';
import figure3 from '../../../presets/figure-3.lasso.json';
import figure4 from '../../../presets/figure-4.lasso.json';
import figure5 from '../../../presets/figure-5.lasso.json';
import figure6 from '../../../presets/figure-6.lasso.json';
import figure7 from '../../../presets/figure-7.lasso.json';
import irrepresentable from '../../../presets/irrepresentable.lasso.json';
import knockoffs from '../../../presets/knockoffs.lasso.json';
import marginal from '../../../presets/marginal.lasso.json';
import phaseTransition from '../../../presets/phase-transition.lasso.json';
import shrinkage from '../../../presets/shrinkage.lasso.json';
import shrinkageNoise from '../../../presets/shrinkage-noise.lasso.json';
import type { ExperimentFile } from './schema';
import { experimentText } from './template';

const FILES = {
  'figure-1': figure1,
  'figure-2': figure2,
  'figure-3': figure3,
  'figure-4': figure4,
  'figure-5': figure5,
  'figure-6': figure6,
  'figure-7': figure7,
  shrinkage,
  'shrinkage-noise': shrinkageNoise,
  marginal,
  'phase-transition': phaseTransition,
  correlated,
  knockoffs,
  'error-rate': errorRate,
  irrepresentable,
};

export const PRESETS = Object.entries(FILES).map(([name, file]) => ({
  name,
  title: file.title,
  description: file.description,
  text: experimentText(file as ExperimentFile),
}));
