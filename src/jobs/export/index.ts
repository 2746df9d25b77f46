import { render } from '../../export/render';
import type { Rendering } from '../../export/formats/rendering';
import type { FileFormat } from '../../model/figure/export';
import type { Figure } from '../../model/figure/figure';
import type { Job } from '../job';

const renderFigure: Job<{ figure: Figure; format: FileFormat }, Rendering> = ({ figure, format }) =>
  render(figure, format);

export const jobs = { render: renderFigure };
