/** The name that the answer has inside the interpreter, whatever its file's. */
export const MODULE = 'answer.js';

/** The innermost of the answer's own lines in a stack trace. */
export function lineIn(stack: string): number | undefined {
  const line = /\banswer\.js:(\d+)/.exec(stack)?.[1];
  return line === undefined ? undefined : Number(line);
}

/** QuickJS keeps no place for the top of a loop, and names the last one before it. This looks on to the block's end. */
export function loopFrom(source: string, line: number): number {
  let depth = 0;
  for (const [below, text] of source
    .split('\n')
    .slice(line - 1)
    .entries()) {
    const code = text.replace(/\/\/.*/, '');
    if (/\b(for|while)\s*\(|\bdo\s*\{/.test(code)) return line + below;
    depth += code.split('{').length - code.split('}').length;
    if (depth < 0 || code.startsWith('}')) break;
  }
  return line;
}

export const lineWith = (source: string, text: string): number | undefined =>
  source.split('\n').findIndex((line) => line.includes(text)) + 1 || undefined;
