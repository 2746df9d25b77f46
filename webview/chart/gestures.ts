/** Turns the pointer and the keyboard into what they mean for a panel. */
import type { Position } from '../../src/chart/surface';
import type { ZoomStep } from '../../src/chart/zoom';

export interface GestureTarget {
  readonly zoomable: boolean;
  readonly isZoomed: boolean;
  hover(position: Position | undefined): void;
  click(position: Position): void;
  /** What a drag that starts here would move. */
  grip(position: Position): 'cursor' | 'view' | undefined;
  dragCursor(x: number): void;
  /** False when there is no cursor to move. */
  nudgeCursor(pixels: number): boolean;
  zoom(step: ZoomStep): void;
  resetZoom(): void;
}

/** In pixels. */
const CLICK_SLOP = 3;
const PAN_STEP = 40;
const CURSOR_STEP = 4;
const KEY_ZOOM = 1.5;
/** In milliseconds: the most that systems allow between the halves of a double click by default. */
const DOUBLE_CLICK = 500;

const ARROWS = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);
const ZOOM_KEYS = new Map([
  ['+', KEY_ZOOM],
  ['=', KEY_ZOOM],
  ['-', 1 / KEY_ZOOM],
]);

export function listenForGestures(element: HTMLElement, target: GestureTarget): void {
  const positionOf = (event: MouseEvent): Position => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  let drag: { grip: ReturnType<GestureTarget['grip']>; last: Position; moved: boolean } | undefined;
  let heldClick: ReturnType<typeof setTimeout> | undefined;

  element.addEventListener('pointerdown', (event) => {
    if (event.button === 0) {
      clearTimeout(heldClick);
      const last = positionOf(event);
      drag = { grip: target.grip(last), last, moved: false };
      element.setPointerCapture(event.pointerId);
    }
  });
  element.addEventListener('pointermove', (event) => {
    const position = positionOf(event);
    if (!drag?.grip) {
      element.dataset.grip = target.grip(position) ?? '';
      return target.hover(position);
    }
    const shift = { x: position.x - drag.last.x, y: position.y - drag.last.y };
    if (drag.moved || Math.hypot(shift.x, shift.y) > CLICK_SLOP) {
      drag = { ...drag, last: position, moved: true };
      target.hover(undefined);
      return drag.grip === 'cursor' ? target.dragCursor(position.x) : target.zoom({ shift });
    }
  });
  element.addEventListener('pointerup', (event) => {
    const position = positionOf(event);
    if (drag?.moved === false && target.isZoomed) {
      // It may be half of the double click that resets the zoom, which must do nothing else.
      heldClick = setTimeout(() => target.click(position), DOUBLE_CLICK);
    } else if (drag?.moved === false) {
      target.click(position);
    }
    drag = undefined;
  });
  element.addEventListener('pointercancel', () => (drag = undefined));
  element.addEventListener('pointerleave', () => target.hover(undefined));
  element.addEventListener('dblclick', () => {
    clearTimeout(heldClick);
    target.resetZoom();
  });
  element.addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey) && press(event, target)) {
      event.preventDefault();
    }
  });
  element.addEventListener(
    'wheel',
    (event) => {
      // A bare wheel scrolls the page. A pinch arrives with Ctrl.
      if (target.zoomable && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        const turn = Math.max(-60, Math.min(60, event.deltaY));
        target.zoom({ factor: Math.exp(-turn / 200), about: positionOf(event) });
      }
    },
    { passive: false },
  );
}

/** Whether the key meant anything. */
function press({ key, shiftKey }: KeyboardEvent, target: GestureTarget): boolean {
  const [arrow, factor] = [ARROWS.get(key), ZOOM_KEYS.get(key)];
  if (arrow?.x && !shiftKey && target.nudgeCursor(CURSOR_STEP * arrow.x)) {
    return true;
  }
  if (!target.zoomable) {
    return false;
  }
  if (arrow) {
    target.zoom({ shift: { x: -PAN_STEP * arrow.x, y: -PAN_STEP * arrow.y } });
  } else if (factor) {
    target.zoom({ factor });
  } else if (key === '0') {
    target.resetZoom();
  }
  return Boolean(arrow ?? factor) || key === '0';
}
