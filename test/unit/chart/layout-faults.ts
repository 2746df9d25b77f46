import { drawPage, layOutPage } from '../../../src/chart/page';
import { Type } from '../../../src/chart/text';
import { textWidth } from '../../../src/export/formats/fonts';
import type { Figure } from '../../../src/model/figure/figure';
import { plainText } from '../../../src/model/figure/label';

function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function boxOf({ label, x, y, size, align, upward }) {
  const width = new Type(size, textWidth).width(label);
  const before = width * { start: 0, middle: 0.5, end: 1 }[align];
  const [above, below] = [0.75 * size, 0.2 * size];
  return upward
    ? { left: x - above, right: x + below, top: y + before - width, bottom: y + before }
    : { left: x - before, right: x - before + width, top: y - above, bottom: y + below };
}

/** What a journal would send back: text off the page, on other text or the data, or of a bad size. */
export function layoutFaults(figure: Figure): string[] {
  const page = layOutPage(figure, textWidth);
  const labels = [];
  const ignore = () => undefined;
  const shapes = { line: ignore, polygon: ignore, circle: ignore };
  drawPage({ ...shapes, measure: textWidth, label: (placed) => labels.push(placed) }, page);

  const series = figure.panels.flatMap((panel) => panel.series);
  const endLabels = series.map((one) => plainText(one.endLabel ?? ''));
  const boxes = labels.map(boxOf);
  return labels.flatMap(({ label, size }, i) => {
    const [text, box] = [plainText(label), boxes[i]];
    const onData = page.panels.some(({ frame }) => overlap(frame.box, box));
    const faults = {
      'is clipped':
        box.left < 0 || box.top < 0 || box.right > page.width || box.bottom > page.height,
      'touches other text': boxes.slice(0, i).some((other) => overlap(other, box)),
      'lies on the data': onData && !endLabels.includes(text),
      'is not of 8 to 10 pt': size < 8 || size > 10,
    };
    return Object.keys(faults)
      .filter((fault) => faults[fault])
      .map((fault) => `"${text}" ${fault}`);
  });
}
