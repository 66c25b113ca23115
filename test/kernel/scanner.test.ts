import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Kernel } from '../../src/kernel/kernel';
import { Scanner } from '../../src/kernel/scanner';
import { BatchReader } from '../../src/kernel/batch';

/** The scanner's plain twin: a character at a time, with the whole text in hand. */
function plainScan(text: string, { delimiter, quote, escapes, spaced, marksNulls }) {
  const records = [];
  const separatorAt = (at: number): string =>
    delimiter === 'space' ? /^ */.exec(text.slice(at))[0] : text.startsWith(delimiter, at) ? delimiter : '';
  const endsLine = (at: number) => at >= text.length || '\r\n'.includes(text[at]);
  const endsCell = (at: number) => endsLine(at) || separatorAt(at) !== '';
  const isLoneReturn = (at: number) => escapes && /^\r[^\n]/.test(text.slice(at));
  const lineAt = (at: number) => text.slice(0, at).split(/\r\n?|\n/).length;
  let at = 0;
  const takeCharacter = (): string => {
    if (!escapes || text[at] !== '\\' || at + 1 === text.length) return text[at++];
    const escaped = text.startsWith('\r\n', at + 1) ? '\r\n' : text[at + 1];
    at += 1 + escaped.length;
    return { 0: '\0', b: '\b', n: '\n', r: '\r', t: '\t', Z: '\x1a' }[escaped] ?? escaped;
  };
  for (; at < text.length; at += text.startsWith('\r\n', at) ? 2 : 1) {
    const record = { line: lineAt(at), cells: [] };
    let hasQuotes = false;
    if (delimiter === 'space') at += separatorAt(at).length;
    for (;;) {
      let cell = '';
      if (quote && text[at] === '"') {
        const line = lineAt(at++);
        hasQuotes = true;
        for (; text[at] !== '"' || text[++at] === '"'; cell += takeCharacter()) {
          if (at >= text.length) return { records, fault: { kind: 'unclosedQuote', line } };
        }
        if (!endsCell(at)) return { records, fault: { kind: 'textAfterQuote', line } };
      } else {
        const start = at;
        while (!endsCell(at) || isLoneReturn(at)) cell += takeCharacter();
        if (text.slice(start, at) === '\\N') cell = marksNulls ? null : '\\N';
      }
      record.cells.push(cell);
      if (endsLine(at)) break;
      at += separatorAt(at).length;
      if (delimiter === 'space' && endsLine(at)) break;
      if (spaced && text[at] === ' ') at++;
    }
    if (hasQuotes || record.cells.some((cell) => cell === null || !/^[ \t]*$/.test(cell))) records.push(record);
  }
  return { records };
}

/** Gives the kernel `step` more bytes each time that it runs out. */
function kernelScan(text: string, dialect, step: number) {
  const bytes = Buffer.from(text);
  const records = [];
  return Kernel.use((kernel) => {
    for (let offset = 0, line = 1, end = step; ; end += step) {
      const isLast = end >= bytes.length;
      const scanner = new Scanner(kernel, kernel.load(bytes.subarray(offset, end)), isLast, dialect);
      scanner.moveTo(0, line);
      let scanned;
      while ((scanned = scanner.scan()) === 'blank');
      for (const reader = new BatchReader(scanner.takeBatch()); reader.nextRecord();) {
        records.push({ line: reader.line, cells: reader.cells() });
      }
      if (scanned === 'end' && isLast) return { records };
      if (scanned !== 'end' && scanned !== 'incomplete')
        return { records, fault: { kind: scanned, line: scanner.last.line } };
      [offset, line] = [offset + scanner.next.offset, scanner.next.line];
    }
  });
}

const piece = fc.oneof(
  { weight: 12, arbitrary: fc.constantFrom('a', 'é', '小', ',', ',', '\t', ' ', '\n', '\r', '\r\n', '\\N', '\0') },
  { weight: 4, arbitrary: fc.constantFrom(',"', '",', '""', '"\n', ',"x",', '\n"a\r\nb"\n') },
  { weight: 5, arbitrary: fc.constantFrom(':', '::', '"::', '::"', '→', '  ', '" ', ' "', '\\', '\\"', '\\n', '\\\\') },
  { weight: 1, arbitrary: fc.constant('"') },
  // Around the sixteen bytes of a step, and some far longer.
  {
    weight: 2,
    arbitrary: fc.constantFrom(14, 15, 16, 17, 31, 32, 125, 126, 127, 128).map((count) => 'x'.repeat(count)),
  },
);
const dialects = fc.record({
  delimiter: fc.constantFrom(',', ',', '\t', '', '::', ':,:', '→', 'space'),
  escapes: fc.boolean(),
  quote: fc.constantFrom(true, true, false),
  spaced: fc.boolean(),
  marksNulls: fc.boolean(),
});

test('the scanner agrees with its plain twin on any text, wherever its chunks end', () => {
  const texts = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
  const property = fc.property(texts, dialects, fc.integer({ min: 1, max: 40 }), (text, dialect, step) => {
    const expected = plainScan(text, dialect);
    expect(kernelScan(text, dialect, Infinity)).toEqual(expected);
    expect(kernelScan(text, dialect, step)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
});

test.each([16_382, 16_383, 2_097_151])('a cell of %i bytes keeps its length', (length) => {
  const text = `${'x'.repeat(length)},"${'y'.repeat(length)}",z\n`;
  const { records } = kernelScan(text, { delimiter: ',', quote: true, spaced: false }, Infinity);
  expect(records[0].cells.join('","')).toBe(text.replace(',"', '","').replace(',z\n', ',"z'));
});
