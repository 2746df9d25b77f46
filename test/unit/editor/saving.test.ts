/** Saving from a view, with a stand-in for the desktop's dialogs and clipboard. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { saveText } from '../../../src/editor/export/save';
import { serveExports } from '../../../src/editor/export/serve';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { diagram } from '../../../src/jobs/theory';
import { scratchFolder } from '../../support/files';

const desktop = vi.hoisted(() => ({}));

vi.mock('vscode', () => {
  const file = (fsPath) => ({ scheme: 'file', fsPath });
  return {
    Uri: { file, joinPath: ({ fsPath }, name) => file(path.join(fsPath, name)) },
    env: { clipboard: { writeText: (text) => (desktop.clipboard = text) } },
    extensions: { all: [{ extensionPath: path.resolve('/extensions/lasso-lens') }] },
    workspace: {
      get workspaceFolders() {
        return [{ uri: file(desktop.folder) }];
      },
      getWorkspaceFolder: () => undefined,
      asRelativePath: (place) => path.relative(desktop.folder, place.fsPath ?? place),
    },
    window: {
      /** As on Linux: it would ask about the name as typed, and only then add a filter's suffix. */
      showSaveDialog({ defaultUri, filters = {} }) {
        desktop.suggested = defaultUri.fsPath;
        const [suffix] = Object.values(filters).flat();
        const added = suffix && !path.extname(desktop.typed) ? `.${suffix}` : '';
        return file(path.join(desktop.folder, desktop.typed + added));
      },
      showWarningMessage(question) {
        desktop.questions.push(question);
        return desktop.answer;
      },
    },
  };
});

const read = (name) => readFileSync(path.join(desktop.folder, name), 'utf8');
const supervision = { signal: new AbortController().signal };

function figureAt(delta) {
  const question = { scenario: { delta, epsilon: 0.1 }, pins: [], target: { tpp: 0.5, fdp: 0.1 } };
  return diagram(question).figures[0];
}

function exportControl(near?, outputs = {}) {
  let handlers;
  const view = { serve: (given) => (handlers = given) };
  serveExports({ runner: inThreadRunner }, view, () => ({ near, ...outputs }));
  return {
    save(typed, format, figure = figureAt(1)) {
      desktop.typed = typed;
      return handlers.exportFigure({ figure, format }, supervision);
    },
    copy: (format, figure = figureAt(1)) => handlers.copyLatex({ figure, format }),
  };
}

beforeEach(() => {
  const folder = scratchFolder({ 'mine.svg': 'mine', 'mine.csv': 'mine' });
  Object.assign(desktop, { folder, questions: [], answer: undefined, clipboard: '' });
});

describe('a name typed without its suffix', () => {
  it('replaces no figure unasked', async () => {
    const control = exportControl();
    expect(await control.save('mine', 'svg')).toBe('');
    expect([desktop.questions, read('mine.svg')]).toEqual([['Replace mine.svg?'], 'mine']);

    desktop.answer = 'Replace';
    expect(await control.save('mine', 'svg')).toBe('Saved mine.svg.');
    expect(read('mine.svg')).toContain('<svg');
  });

  it('replaces no table unasked', async () => {
    desktop.typed = 'mine';
    expect(await saveText('a,b', { name: 'fit.csv' })).toBeUndefined();
    expect([desktop.questions, read('mine.csv')]).toEqual([['Replace mine.csv?'], 'mine']);
  });

  it.each([
    ['fit.csv', 'new', 'new.csv'],
    ['fit.csv', 'lambda-0.5', 'lambda-0.5.csv'],
    ['fit.csv', 'new.txt', 'new.txt'],
    ['fit.csv', 'mine.csv', 'mine.csv'],
    ['a.lasso.json', 'study', 'study.lasso.json'],
    ['a.lasso.json', 'study.json', 'study.lasso.json'],
    ['a.lasso.json', 'study.lasso.json', 'study.lasso.json'],
  ])('in place of %s, %s is saved as %s with no second question', async (name, typed, saved) => {
    desktop.typed = typed;
    await saveText('new', { name });
    expect([read(saved), desktop.questions]).toEqual(['new', []]);
    expect(new Set(readdirSync(desktop.folder))).toEqual(new Set(['mine.svg', 'mine.csv', saved]));
  });
});

it('suggests the workspace, and not the extension’s folder, for the example dataset', async () => {
  const near = { scheme: 'file', fsPath: path.resolve('/extensions/lasso-lens/examples/a.csv') };
  await exportControl(near).save('new', 'svg');
  expect(desktop.suggested).toBe(path.join(desktop.folder, 'trade-off.svg'));
});

describe('Copy LaTeX', () => {
  it('gives no old file a new caption', async () => {
    const control = exportControl();
    await control.save('half', 'tex', figureAt(0.5));
    await expect(control.copy('tex')).rejects.toThrow('half.tex holds an earlier version');
    expect(desktop.clipboard).toBe('');

    await control.copy('tex', figureAt(0.5));
    expect(desktop.clipboard).toMatch(/\\input\{half\.tex\}[^]*0\.5/);
  });

  it.each([true, false])(
    'tells of an output that is behind (up to date: %s)',
    async (isCurrent) => {
      const outputsOf = () => [path.join(desktop.folder, 'paper.pdf')];
      const answer = await exportControl(undefined, {
        outputsOf,
        isUpToDate: () => isCurrent,
      }).copy('pdf');
      expect(desktop.clipboard).toContain('\\includegraphics{paper.pdf}');
      expect(answer.includes('press Update')).toBe(!isCurrent);
    },
  );

  it('names a file of the format that is selected', async () => {
    const control = exportControl();
    await control.save('plot', 'pdf');
    expect(await control.copy('tex')).toContain('Now save the figure as PGFPlots');
    expect(desktop.clipboard).toContain('\\input{trade-off.tex}');
    await control.copy('csv');
    expect(desktop.clipboard).toContain('\\includegraphics{plot.pdf}');
  });
});
