/** Gives each connected component a rectangle in proportion to its size, and the isolated variables a strip below. */
import { componentsOf } from '../../model/graph/edges';
import { layOutComponent, type Places } from './component-layout';

/** Of the whole picture, in its own units. */
export const WIDTH = 1.5;
export const HEIGHT = 1;

/** Of isolated variables: so many to a row while they are named, and then at least so many. */
const NAMED_TO_A_ROW = 12;
const UNNAMED_TO_A_ROW = 80;
export const MOST_NAMED = 3 * NAMED_TO_A_ROW;
const MOST_ROWS = 10;

interface Rectangle {
  left: number;
  bottom: number;
  width: number;
  height: number;
}

/** Halves the rectangle across its longer side, again and again. Earlier shares go left and up. */
function divide(whole: Rectangle, shares: number[]): Rectangle[] {
  if (shares.length <= 1) {
    return shares.map(() => whole);
  }
  const total = shares.reduce((sum, share) => sum + share);
  let [count, first] = [1, shares[0]];
  while (count < shares.length - 1 && first + shares[count] / 2 < total / 2) {
    first += shares[count++];
  }
  const { left, bottom, width, height } = whole;
  const [across, down] = [(width * first) / total, (height * first) / total];
  const parts =
    width > height
      ? [{ width: across }, { left: left + across, width: width - across }]
      : [{ bottom: bottom + height - down, height: down }, { height: height - down }];
  return [
    ...divide({ ...whole, ...parts[0] }, shares.slice(0, count)),
    ...divide({ ...whole, ...parts[1] }, shares.slice(count)),
  ];
}

/** Returns the height that the strip takes. */
function placeIsolated({ x, y }: Places, isolated: number[], isAlone: boolean): number {
  const isNamed = isolated.length <= MOST_NAMED;
  const usual = isNamed ? NAMED_TO_A_ROW : UNNAMED_TO_A_ROW;
  const rows = isAlone
    ? Math.ceil(Math.sqrt(isolated.length / 2))
    : Math.min(MOST_ROWS, Math.ceil(isolated.length / usual));
  const toARow = Math.ceil(isolated.length / rows);
  const pitch = isAlone ? HEIGHT / rows : isNamed ? 0.07 : WIDTH / UNNAMED_TO_A_ROW;
  const gap = WIDTH / Math.max(toARow, isAlone ? 1 : usual);
  isolated.forEach((j, at) => {
    x[j] = WIDTH / 2 + gap * ((at % toARow) + 0.5 - toARow / 2);
    y[j] = pitch * (rows - Math.floor(at / toARow) - 0.5);
  });
  return rows > 0 ? pitch * rows + 0.03 : 0;
}

export function layOutGraph(neighbours: number[][]): Places {
  const p = neighbours.length;
  const places = { x: new Float64Array(p), y: new Float64Array(p) };
  const components = componentsOf(p, (j) => neighbours[j]).sort((a, b) => b.length - a.length);
  const isolated = [...neighbours.keys()].filter((j) => neighbours[j].length === 0);
  const strip = placeIsolated(places, isolated, components.length === 0);

  const rectangles = divide(
    { left: 0, bottom: strip, width: WIDTH, height: HEIGHT - strip },
    components.map(({ length }) => length + 1),
  );
  const margin = 0.55 * Math.sqrt((WIDTH * HEIGHT) / Math.max(30, p - isolated.length));
  const positions = new Int32Array(p);
  components.forEach((members, c) => {
    const { left, bottom, width, height } = rectangles[c];
    // A pair must not be stretched along the whole of a sliver.
    const longest = 6 * margin * Math.sqrt(members.length - 1);
    const [across, down] = [width, height].map((side) =>
      Math.max(Math.min(margin, side / 3), (side - longest) / 2),
    );
    members.forEach((j, position) => (positions[j] = position));
    const local = members.map((j) => neighbours[j].map((k) => positions[k]));
    const { x, y } = layOutComponent(local, width - 2 * across, height - 2 * down);
    members.forEach((j, position) => {
      places.x[j] = left + across + x[position];
      places.y[j] = bottom + down + y[position];
    });
  });
  return places;
}
