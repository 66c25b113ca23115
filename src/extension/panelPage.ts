import * as vscode from 'vscode';
import { pageHtml } from '../app/page';
import { currentLanguage } from './language';

/** The page holds none of the user's text: that arrives later, as data. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const root = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(root, name)).toString();
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [root] };
  webview.html = pageHtml(currentLanguage(), (nonce) => ({
    head: `<link rel="stylesheet" nonce="${nonce}" href="${asset('panel.css')}">`,
    body: `<script nonce="${nonce}" src="${asset('panel.js')}"></script>`,
  }));
}
