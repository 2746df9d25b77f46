import { expect, it } from 'vitest';
import { Growth } from '../../../src/model/view/growth';
import { LiveResult } from '../../../src/model/view/live-result';

const settle = () => new Promise((resolve) => setImmediate(resolve));

/** A plot of a growing result, whose drawings end when the test says. */
function plotOf(growth) {
  const drawings = [];
  const shown = [];
  const plot = new LiveResult({
    stage: 'Drawing',
    compute: (_, computation) =>
      growth.follow(
        (state) => new Promise((resolve) => drawings.push(() => resolve(state))),
        computation,
      ),
    show: (state) => shown.push(state),
  });
  plot.ask(null);
  const finishDrawing = () => (drawings.shift()(), settle());
  return { plot, shown, drawings, finishDrawing };
}

it('skips what slow drawing has missed, and is never out of date on the way', async () => {
  const growth = new Growth(10);
  const { plot, shown, finishDrawing } = plotOf(growth);
  growth.advance(20, false);
  growth.advance(30, false);
  await finishDrawing();
  await finishDrawing();
  expect(plot.standing).toMatchObject({ phase: 'running', shown: 'partial' });

  growth.advance('whole', true);
  await settle();
  await finishDrawing();
  expect(shown).toEqual([10, 30, 'whole']);
  expect(plot.value).toBe('whole');
});

it('ends with the state at which the work was cancelled, without drawing it again', async () => {
  const growth = new Growth(10);
  const { plot, drawings, finishDrawing } = plotOf(growth);
  await finishDrawing();
  growth.advance(10, true);
  expect((await plot.current()).value).toBe(10);
  expect(drawings).toEqual([]);
});

it('draws a result that came whole just once', async () => {
  const growth = new Growth(undefined);
  growth.advance('whole', true);
  const { shown, finishDrawing } = plotOf(growth);
  await finishDrawing();
  expect(shown).toEqual(['whole']);
});

it('keeps a part after Cancel, and takes it away for a fresh start', () => {
  let onPartial;
  const path = new LiveResult({
    stage: 'Following',
    restartsAfresh: true,
    compute: (_, computation) => new Promise(() => ({ onPartial } = computation)),
    show: () => undefined,
  });
  path.ask(null);
  onPartial(10);
  path.cancel();
  expect(path.standing).toEqual({ phase: 'cancelled', shown: 'partial' });
  path.start();
  expect(path.standing).toMatchObject({ phase: 'running', shown: 'nothing' });
});
