/** The other UI tests pass only while `errors` is empty, so it must not be empty by mistake. */
import { expect, it } from 'vitest';
import { openTestEditor } from '../support/test-editor';

it('notices errors, rejections and refused content in a page', async () => {
  const editor = await openTestEditor();
  await editor.command('Show Trade-off Diagram');
  await editor.view().locator('figure[data-drawn]').first().waitFor();
  expect(editor.errors).toEqual([]);

  await editor
    .view()
    .locator('body')
    .evaluate((body) => {
      setTimeout(() => {
        throw new Error('thrown');
      });
      setTimeout(() => Promise.reject(Object.assign(new Error('rejected'), { stack: undefined })));
      body.insertAdjacentHTML('beforeend', '<p style="color: red">inline</p>');
    });
  for (const expected of ['thrown', 'rejected', 'Content Security Policy']) {
    await expect.poll(() => editor.errors.join('\n')).toContain(expected);
  }
  editor.errors.length = 0;
});
