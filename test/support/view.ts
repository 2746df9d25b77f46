import type { Editor } from './editor';

/** Short ways to work the view in sight. The editor is asked for at each use, as it opens later. */
export function viewActions(editor: () => Editor) {
  const view = () => editor().view();
  const visible = { visible: true };
  return {
    view,
    see: (text: string | RegExp) => view().getByText(text).filter(visible).first().waitFor(),
    press: (label: string) => view().getByText(label, { exact: true }).filter(visible).click(),
    field: (label: string) => view().getByLabel(label, { exact: true }).filter(visible),
  };
}
