/** What a user waits for, with the packaged extension in a real editor. */
import { copyFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Locator } from 'playwright-core';
import { type Editor, openEditor } from '../../test/support/editor';
import { attachProbe, type Probe } from '../editor-probe.mts';
import { drawShape, saveAsCsv } from '../shapes.mts';
import type { Row, Suite } from '../suite.mts';

type Gesture = 'slide' | 'pan' | 'hover';

/** The median seconds from an event to the frame that shows its effect. It runs in the page. */
async function medianResponse(figure: HTMLElement, gesture: Gesture): Promise<number> {
  const times: number[] = [];
  const canvas =
    [...figure.querySelectorAll('canvas')].find((each) => each.tabIndex === 0) ?? figure;
  const box = canvas.getBoundingClientRect();
  for (let round = 0; round < 21; round++) {
    const { drawn } = figure.dataset;
    const start = performance.now();
    if (gesture === 'slide') {
      const slider = document.querySelector<HTMLInputElement>('input[type=range]');
      slider?.stepUp(round % 2 ? -5 : 7);
      slider?.dispatchEvent(new Event('input', { bubbles: true }));
    } else if (gesture === 'pan') {
      const key = round < 3 ? '+' : round % 2 ? 'ArrowUp' : 'ArrowDown';
      canvas.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    } else {
      const place = {
        clientX: box.x + box.width * (0.3 + round / 50),
        clientY: box.y + box.height / 2,
      };
      canvas.dispatchEvent(new PointerEvent('pointermove', { ...place, bubbles: true }));
    }
    do {
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      if (performance.now() - start > 5000) {
        throw new Error(`Nothing was drawn for the gesture "${gesture}".`);
      }
    } while (gesture !== 'hover' && figure.dataset.drawn === drawn);
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  return times.sort((a, b) => a - b)[10] / 1000;
}

async function measure(editor: Editor, probe: Probe): Promise<Row[]> {
  const rows: Row[] = [];
  const figure = (): Locator => editor.view().locator('figure[data-drawn]').first();
  const record = async (work: string, seconds: Promise<number>): Promise<void> => {
    const ours = await seconds;
    await editor.page.waitForTimeout(2500);
    rows.push({
      work,
      ours,
      note: `host paused at most ${Math.round(1000 * probe.longestPause())} ms`,
    });
  };
  const open = async (work: string, command: string, choice?: string): Promise<void> => {
    await editor.command('View: Close All Editors');
    await editor.command(command);
    if (choice) {
      await editor.pick(choice);
    }
    await record(`first picture: ${work}`, probe.until('firstPicture'));
  };

  await open('the diagram, as the first command', 'Show Trade-off Diagram');
  await open('the diagram again', 'Show Trade-off Diagram');
  await record('slider to redraw', figure().evaluate(medianResponse, 'slide' as const));
  await open('figure-1', 'Run Experiment…', 'figure-1');
  await open('figure-2', 'Run Experiment…', 'figure-2');
  await open('the path of diabetes.csv', 'Compute Lasso Path', 'diabetes.csv');
  await open('the path of a 10 MB file', 'Compute Lasso Path', 'medium.csv');
  await open('the path of 20,000 columns', 'Compute Lasso Path', 'wide.csv');
  await open('a path of 2,000 variables', 'Compute Lasso Path', 'large.csv');
  const read = await probe.until('fileRead');
  rows.push(
    { work: 'of that, opening the view, reading and summarising', ours: read },
    {
      work: 'from the read to the first picture',
      ours: (await probe.until('firstPicture')) - read,
    },
  );
  await record('the whole of that path', probe.until('wholePath'));
  await editor.page.waitForTimeout(5000);
  await record('panning that path', figure().evaluate(medianResponse, 'pan' as const));
  await record('hovering over it', figure().evaluate(medianResponse, 'hover' as const));

  await editor.command('Developer: Show Running Extensions');
  const entry = editor.page.locator('.runtime-extensions-editor .monaco-list-row', {
    hasText: 'Lasso Lens',
  });
  const milliseconds = Number((await entry.innerText()).match(/Activation: (\d+)ms/)?.[1]);
  return [{ work: 'activation', ours: milliseconds / 1000 }, ...rows];
}

export const suite: Suite = async (bench) => {
  const folder = path.join(bench.scratch, 'workspace');
  mkdirSync(folder);
  copyFileSync(
    path.join(bench.root, 'examples', 'diabetes.csv'),
    path.join(folder, 'diabetes.csv'),
  );
  const signal = { k: 40, effect: 8, sigma: 1 };
  saveAsCsv(folder, 'medium', drawShape({ name: 'medium', n: 200, p: 5000, ...signal }));
  saveAsCsv(folder, 'wide', drawShape({ name: 'wide', n: 200, p: 20_000, ...signal }));
  saveAsCsv(folder, 'large', drawShape({ name: 'large', n: 3000, p: 2000, ...signal }));

  const editor = await openEditor({ folder });
  try {
    return [
      {
        title: 'In the editor',
        rows: await measure(editor, await attachProbe(editor, bench.scratch)),
      },
    ];
  } finally {
    await editor.close();
  }
};
