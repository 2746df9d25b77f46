import './chart.css';

export { FigureView } from './figure-view';
export { labelElement, withSubscripts } from './label-element';
export { figureList } from './figure-list';
