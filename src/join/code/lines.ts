/** The lines that a step of the animation can light. */
export type CodeMark =
  | ('splits' | 'read' | 'tag' | 'partition' | 'keyless' | 'sort' | 'spill' | 'fetch' | 'merge' | 'group')
  | ('receive' | 'split' | 'stream' | 'compare' | 'matched' | 'leftAlone' | 'rightAlone')
  | ('copy' | 'hold' | 'probe')
  | ('setBits' | 'testBits' | 'ruledOut')
  | ('count' | 'deal' | 'replicate');

export interface CodeLine {
  text: string;
  depth: number;
  mark?: CodeMark;
}

/** Lines, nested as is handy. One that is `false` or undefined is left out. */
export type Code = string | CodeLine | false | undefined | Code[];

export function linesOf(code: Code): CodeLine[] {
  if (Array.isArray(code)) return code.flatMap(linesOf);
  return typeof code === 'string' ? [{ text: code, depth: 0 }] : code ? [code] : [];
}

/** A line that has a mark already keeps it. */
export const marked = (mark: CodeMark, ...code: Code[]): Code => linesOf(code).map((line) => ({ mark, ...line }));

export const indented = (...code: Code[]): Code => linesOf(code).map((line) => ({ ...line, depth: line.depth + 1 }));

export const comment = (text: string): string => `// ${text}`;

/** With an empty line between each two. */
export const paragraphs = (...parts: Code[]): Code =>
  parts
    .map(linesOf)
    .filter((lines) => lines.length > 0)
    .map((lines, n) => [n > 0 && '', lines]);

export const textOf = (lines: CodeLine[]): string =>
  lines.map(({ text, depth }) => text && '  '.repeat(depth) + text).join('\n');
