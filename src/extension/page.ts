import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import { currentLanguage } from './language';

/** The panel's page. It holds none of the user's text: that arrives later, as data. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const root = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(root, name)).toString();
  const nonce = randomBytes(18).toString('base64url');
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [root] };
  webview.html = `<!doctype html>
<html lang="${currentLanguage()}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
    <meta property="csp-nonce" content="${nonce}">
    <title>Cogroup</title>
    <link rel="stylesheet" nonce="${nonce}" href="${asset('panel.css')}">
  </head>
  <body><script nonce="${nonce}" src="${asset('panel.js')}"></script></body>
</html>`;
}
