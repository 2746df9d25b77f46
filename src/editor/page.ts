import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

export type ViewName = 'diagram' | 'dataset' | 'experiment';

/** Loads a view's bundle into a webview that can reach nothing else. */
export function loadPage(webview: vscode.Webview, root: vscode.Uri, name: ViewName): void {
  const bundles = vscode.Uri.joinPath(root, 'dist', 'webview');
  const media = vscode.Uri.joinPath(root, 'media');
  const url = (folder: vscode.Uri, file: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, file)).toString();

  const nonce = randomBytes(16).toString('hex');
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource} data:`,
    'img-src data: blob:',
  ].join('; ');

  webview.options = { enableScripts: true, localResourceRoots: [bundles, media] };
  webview.html = `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <meta property="csp-nonce" content="${nonce}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Lasso Lens</title>
        <link rel="stylesheet" href="${url(media, 'style.css')}">
        <link rel="stylesheet" href="${url(bundles, `${name}.css`)}">
      </head>
      <body><script nonce="${nonce}" src="${url(bundles, `${name}.js`)}"></script></body>
    </html>`;
}
