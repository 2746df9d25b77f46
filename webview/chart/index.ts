import './chart.css';

export { FigureView } from './figure-view';
export { labelElement } from './label-element';
export type { Reading } from './panel-view';
