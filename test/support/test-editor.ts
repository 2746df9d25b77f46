/** The editor for one UI test. The tests of a file share a server, and nothing else. */
import { afterAll, onTestFinished } from 'vitest';
import { type EditorOptions, openWindow } from './editor';
import { startWorkbench, type Workbench } from './workbench';

const workbenches = new Map<boolean, Promise<Workbench>>();

afterAll(() => Promise.all([...workbenches.values()].map(async (each) => (await each).stop())));

/**
 * Call it in a test or its `beforeEach`, with a new folder. The window closes when the test ends,
 * and an uncaught error in the extension or its pages fails the test.
 */
export async function openTestEditor({ restricted = false, ...options }: EditorOptions = {}) {
  const workbench = workbenches.get(restricted) ?? startWorkbench(restricted);
  workbenches.set(restricted, workbench);
  const editor = await openWindow(await workbench, options);

  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') {
      await editor.screenshot(`failed-${task.name.replace(/\W+/g, '-').slice(0, 60)}`);
    }
    // Closing cancels whatever the workbench still had in hand, which is no fault.
    const errors = editor.errors.join('\n\n');
    await editor.close();
    if (errors) {
      throw new Error(`Uncaught in the editor:\n${errors}`);
    }
  });
  return editor;
}
