import { randomBytes } from 'node:crypto';
import type { Language } from '../messages';

/** The HTML of the panel or of an exported page. Its policy denies all but the styles and script that carry the nonce. */
export function pageHtml(
  language: Language,
  content: (nonce: string) => { head: string; body: string },
  runsAnswers = false,
): string {
  const nonce = randomBytes(18).toString('base64url');
  const { head, body } = content(nonce);
  // A lab's interpreter is WebAssembly, on a thread made from the page's own text. The thread inherits the policy.
  const forLab = runsAnswers ? ` 'wasm-unsafe-eval'; worker-src blob:` : '';
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'${forLab}; style-src 'nonce-${nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta property="csp-nonce" content="${nonce}">
<title>Cogroup</title>
${head}
</head>
<body>${body}</body>
</html>
`;
}
