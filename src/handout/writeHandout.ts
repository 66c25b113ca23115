import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { writeWholeFile, type Target } from '../tables/outputFile';
import type { Snapshot } from './snapshot';

/** Writes the panel and a snapshot as one page. Its policy allows no request, so it is the same offline. */
export async function writeHandout(snapshot: Snapshot, target: Target, distFolder: string): Promise<void> {
  const asset = (name: string): Promise<string> => readFile(path.join(distFolder, 'webview', name), 'utf8');
  const nonce = randomBytes(18).toString('base64url');
  // With no "<" in it, no cell can end the element that holds the data.
  const data = JSON.stringify(snapshot).replaceAll('<', '\\u003c');
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta property="csp-nonce" content="${nonce}">
<link rel="icon" href="data:,">
<title>Cogroup</title>
<style nonce="${nonce}">${await asset('handout.css')}</style>
</head>
<body>
<script type="application/json" id="snapshot">${data}</script>
<script nonce="${nonce}">${await asset('handout.js')}</script>
</body>
</html>
`;
  await writeWholeFile(target, html);
}
