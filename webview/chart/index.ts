import './chart.css';

export { FigureView } from './figure-view';
export { labelElement } from './label-element';
export { figureList } from './figure-list';
