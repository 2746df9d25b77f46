import { render } from '../../export/render';
import type { Rendering } from '../../export/rendering';
import type { FileFormat } from '../../model/export';
import type { Figure } from '../../model/figure';
import type { Job } from '../job';

const renderFigure: Job<{ figure: Figure; format: FileFormat }, Rendering> = ({ figure, format }) =>
  render(figure, format);

export const jobs = { render: renderFigure };
