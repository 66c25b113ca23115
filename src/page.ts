import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Language } from './messages';

/** The HTML of the panel or of an exported page. All that it needs is inside it, and its policy allows no request. */
export async function pageHtml(
  distFolder: string,
  bundle: 'panel' | 'handout',
  language: Language,
  data?: object,
): Promise<string> {
  const [styles, script] = await Promise.all(
    ['css', 'js'].map((type) => readFile(path.join(distFolder, 'webview', `${bundle}.${type}`), 'utf8')),
  );
  const nonce = randomBytes(18).toString('base64url');
  // With no "<" in it, no cell can end the element that holds the data.
  const json = JSON.stringify(data ?? null).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta property="csp-nonce" content="${nonce}">
<link rel="icon" href="data:,">
<title>Cogroup</title>
<style nonce="${nonce}">${styles}</style>
</head>
<body>
<script type="application/json" id="data">${json}</script>
<script nonce="${nonce}">${script}
//# sourceURL=${bundle}.js
</script>
</body>
</html>
`;
}
