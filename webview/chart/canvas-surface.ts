import type { Measure, Paint, PlacedLabel, Points, Surface } from '../../src/chart/surface';
import { piecesOf } from '../../src/chart/text';

const MEASURING_SIZE = 100;

type Context = CanvasRenderingContext2D;

export function contextOf(canvas: HTMLCanvasElement): Context {
  const context = canvas.getContext('2d');
  if (!context) {
    throw new Error('The editor has no memory left for a canvas.');
  }
  return context;
}

/** Sizes a canvas in CSS pixels, sharp on any display, and clears it. */
export function prepareCanvas(canvas: HTMLCanvasElement, width: number, height: number): Context {
  const context = contextOf(canvas);
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
  }
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

export class CanvasSurface implements Surface {
  constructor(
    private readonly context: Context,
    private readonly fontFamily: string,
  ) {}

  readonly measure: Measure = (text, italic) => {
    this.context.save();
    this.setFont(MEASURING_SIZE, italic);
    const { width } = this.context.measureText(text);
    this.context.restore();
    return width / MEASURING_SIZE;
  };

  line(points: Points, paint: Paint): void {
    this.trace(points);
    this.ink(paint);
  }

  polygon(points: Points, paint: Paint): void {
    this.trace(points);
    this.context.closePath();
    this.ink(paint);
  }

  circle(x: number, y: number, radius: number, paint: Paint): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.ink(paint);
  }

  label(placed: PlacedLabel): void {
    const { context } = this;
    context.save();
    context.translate(placed.x, placed.y);
    context.rotate(placed.upward ? -Math.PI / 2 : 0);
    context.globalAlpha = 1;
    context.fillStyle = placed.colour;
    context.textAlign = 'left';
    context.textBaseline = 'alphabetic';
    for (const { text, italic, size, dx, dy } of piecesOf(placed, this.measure)) {
      this.setFont(size, italic);
      context.fillText(text, dx, dy);
    }
    context.restore();
  }

  private setFont(size: number, italic: boolean): void {
    this.context.font = `${italic ? 'italic ' : ''}${size}px ${this.fontFamily}`;
  }

  private trace(points: Points): void {
    this.context.beginPath();
    for (let i = 0; i < points.length; i += 2) {
      this.context.lineTo(points[i], points[i + 1]);
    }
  }

  private ink({ fill, fillOpacity = 1, stroke, opacity = 1, width = 1, dash = [] }: Paint): void {
    const { context } = this;
    if (fill) {
      context.globalAlpha = fillOpacity;
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.globalAlpha = opacity;
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.lineJoin = 'round';
      context.setLineDash(dash);
      context.stroke();
    }
  }
}
