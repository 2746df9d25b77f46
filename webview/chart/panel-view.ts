import { contains } from '../../src/chart/geometry';
import type { LegendEntry } from '../../src/chart/legend';
import { nearestSeries } from '../../src/chart/nearest';
import { frameOf, fullRanges, type Frame, type Ranges } from '../../src/chart/scale';
import type { Position } from '../../src/chart/surface';
import { zoomed, type ZoomStep } from '../../src/chart/zoom';
import type { Label, Panel, Series } from '../../src/model/figure/figure';
import { axisName, plainText } from '../../src/model/figure/label';
import { h } from '../shared/dom';
import { listenForGestures, type GestureTarget } from './gestures';
import { setLabel } from './label-element';
import { LegendList } from './legend-list';
import { Overlay, type OverlayState } from './overlay';
import { PanelChart, type Scene } from './panel-chart';

/** Where the pointer is, in the units of the axes. */
export interface Reading {
  x: number;
  y: number;
  /** The nearest, if one is near. */
  series?: Series;
}

export interface Interactions {
  zoom?: boolean;
  onPointer?(reading: Reading | undefined): void;
  onPick?(reading: Reading): void;
  /** Lets the user move the cursor rule. */
  onCursor?(x: number): void;
}

/** What a panel needs of its figure. */
export interface PanelOwner extends Interactions {
  marks: Pick<OverlayState, 'cursor' | 'highlighted'>;
  /** Called when the panel's `view` has changed. */
  onZoom(panel: PanelView): void;
}

/** In pixels. */
const HOVER_REACH = 24;
const CURSOR_REACH = 8;

export class PanelView implements GestureTarget {
  private readonly letter = h('span', { class: 'figure-panel-letter' });
  private readonly title = h('div', { class: 'figure-panel-title' });
  private readonly heading = h('div', { class: 'figure-panel-heading' }, this.letter, this.title);
  private readonly sideTitle = h('div', { class: 'figure-side-title' });
  private readonly canvas = h('canvas', { role: 'img' });
  private readonly chart = new PanelChart(this.canvas);
  private readonly overlay = new Overlay();
  private readonly legend = new LegendList();
  private readonly plot = h(
    'div',
    { class: 'figure-plot' },
    this.canvas,
    this.overlay.canvas,
    this.overlay.tip,
  );
  readonly element = h(
    'div',
    { class: 'figure-panel' },
    this.heading,
    this.plot,
    this.sideTitle,
    this.legend.element,
  );

  /** Set while the user has zoomed in. */
  view?: Ranges;
  private drawn?: { scene: Scene; frame: Frame };
  private pointer?: Position;

  constructor(private readonly owner: PanelOwner) {
    listenForGestures(this.plot, this);
    if (owner.zoom || owner.onCursor) {
      this.canvas.tabIndex = 0;
      this.canvas.setAttribute('aria-description', keyboardHelp(owner));
    }
  }

  get zoomable(): boolean {
    return this.owner.zoom ?? false;
  }

  get isZoomed(): boolean {
    return this.view !== undefined;
  }

  /** `title` names the panel in full, where its place in a table says part of that. */
  draw(
    panel: Panel,
    legend: LegendEntry[],
    { title, description }: { title?: Label; description: string },
    canvas: Pick<Scene, 'style' | 'width' | 'height' | 'insets'>,
  ): void {
    const previous = this.drawn?.scene;
    const full = previous?.panel === panel ? previous.full : fullRanges(panel);
    const scene = { panel, full, ranges: this.view ?? full, ...canvas };
    const subject = panel.hidesAxes
      ? 'Network'
      : `${axisName(panel.y)} against ${axisName(panel.x)}`;
    const heading = [plainText(title ?? ''), subject].filter(Boolean).join(': ');
    this.canvas.setAttribute('aria-label', `${heading}. ${description}`.trim());
    setLabel(this.letter, panel.letter && `(${panel.letter})`);
    setLabel(this.title, panel.title);
    setLabel(this.sideTitle, panel.sideTitle);
    this.alignHeadings(canvas);
    this.legend.show(legend, canvas.style);
    this.drawn = { scene, frame: this.chart.draw(scene) };
    this.drawOverlay();
  }

  drawOverlay(): Series | undefined {
    if (!this.drawn) {
      return undefined;
    }
    const { scene, frame } = this.drawn;
    const hit = this.pointer && nearestSeries(scene.panel, frame, this.pointer, HOVER_REACH);
    const visible = hit && contains(frame.box, frame.x.place(hit.x), frame.y.place(hit.y));
    this.overlay.draw(scene, frame, { ...this.owner.marks, hit: visible ? hit : undefined });
    return visible ? hit.series : undefined;
  }

  hover(position: Position | undefined): void {
    const reading = this.pointAt(position);
    this.owner.onPointer?.(reading);
  }

  click(position: Position): void {
    const reading = this.pointAt(position);
    if (reading) {
      this.owner.onCursor?.(reading.x);
      this.owner.onPick?.(reading);
    }
  }

  grip({ x }: Position): 'cursor' | 'view' | undefined {
    const onCursor = Math.abs(x - this.cursorPosition()) <= CURSOR_REACH;
    if (this.owner.onCursor && (onCursor || !this.view)) {
      return 'cursor';
    }
    return this.view && 'view';
  }

  dragCursor(x: number): void {
    if (this.drawn) {
      const { scene, frame } = this.drawn;
      const { min, max } = scene.ranges.x;
      this.owner.onCursor?.(Math.max(min, Math.min(max, frame.x.valueAt(x))));
    }
  }

  nudgeCursor(pixels: number): boolean {
    const position = this.cursorPosition();
    this.dragCursor(
      Number.isNaN(position) ? (this.drawn?.scene.width ?? 0) / 2 : position + pixels,
    );
    return this.owner.onCursor !== undefined;
  }

  zoom(step: ZoomStep): void {
    if (this.drawn) {
      const { panel, full } = this.drawn.scene;
      const { box } = this.drawn.frame;
      this.view = zoomed(frameOf(panel, this.view ?? full, box), frameOf(panel, full, box), step);
      this.owner.onZoom(this);
    }
  }

  resetZoom(): void {
    this.view = undefined;
    this.owner.onZoom(this);
  }

  dispose(): void {
    this.chart.dispose();
    this.element.remove();
  }

  /** With the frame, where its place is known. */
  private alignHeadings({ insets, height }: Pick<Scene, 'insets' | 'height'>): void {
    this.heading.style.padding = insets ? `0 ${insets.right}px 0 ${insets.left}px` : '';
    this.sideTitle.style.height = insets ? `${height - insets.bottom + insets.top}px` : '';
  }

  private cursorPosition(): number {
    return this.drawn?.frame.x.place(this.owner.marks.cursor ?? NaN) ?? NaN;
  }

  private pointAt(position: Position | undefined): Reading | undefined {
    const frame = this.drawn?.frame;
    const inside = frame && position && contains(frame.box, position.x, position.y);
    this.pointer = inside ? position : undefined;
    const series = this.drawOverlay();
    return inside
      ? { x: frame.x.valueAt(position.x), y: frame.y.valueAt(position.y), series }
      : undefined;
  }
}

export function keyboardHelp({ zoom, onCursor }: Interactions): string {
  const pan = onCursor ? 'Shift with arrows pans' : 'arrows pan';
  return [onCursor && '← and → move the cursor', zoom && `+ and − zoom, ${pan}, 0 resets`]
    .filter(Boolean)
    .join('; ');
}
