import { expect, it } from 'vitest';
import { placeCursor } from '../../../webview/dataset/path/cursor';

const outline = {
  shape: 'knots',
  steps: [1, 3, 6, 9].map((size) => ({ size, lambda: 18 / size })),
  end: { lambda: 0.1 },
};
const validated = (simplest) => ({ fit1se: { position: simplest }, fitMin: { position: 0.2 } });
const place = (choice, validation, subject = 'y') =>
  placeCursor(choice, { subject, outline, validation });

it('follows a rule through each new cross-validation, and waits for one that is running', () => {
  const positions = [validated(0.924), 'running', validated(1.5)].map(
    (validation) => place({ rule: 'fit1se' }, validation).position,
  );
  expect(positions).toEqual([0.924, undefined, 1.5]);
  expect(place({ rule: 'fitMin' }, validated(1))).toEqual({ rule: 'fitMin', position: 0.2 });
});

it('keeps a number that the user chose, whatever cross-validation says', () => {
  expect(place({ subject: 'y', position: 4 }, validated(1))).toEqual({ position: 4 });
  expect(place({ subject: 'y', position: 4 }, 'running')).toEqual({ position: 4 });
});

it('says so when it sets a choice aside, and nothing when there was none', () => {
  const places = [
    place({ rule: 'fit1se' }, undefined),
    place({ subject: 'y', position: 4 }, validated(1), 'another response'),
    place({ subject: 'y', position: 0.01 }, validated(1)),
    place(undefined, undefined),
  ];
  expect(places.map(({ position, setAside }) => [position, setAside])).toEqual([
    [3, expect.stringContaining('λ_1se is set aside')],
    [1, expect.stringContaining('another path')],
    [1, expect.stringContaining('past the end')],
    [3, undefined],
  ]);
});

it.each([
  ['knots', 2, 1.9],
  ['grid', 2, 1.9],
  ['sizes', 3, 4],
])('sets a place aside until an unfinished path of %s gets there', (shape, reached, beyond) => {
  const start = { ...outline, shape, end: { lambda: 2, reason: 'unfinished' } };
  const at = (position) =>
    placeCursor(
      { subject: 'y', position },
      { subject: 'y', outline: start, validation: undefined },
    );
  expect(at(reached)).toEqual({ position: reached });
  expect(at(beyond).setAside).toContain('past the end of this path so far');
});
