import { describe, expect, test } from 'vitest';
import { javaCharset } from '../../src/hadoop/charsets';
import { encodingId, encodingName, ENCODINGS } from '../../src/join/inputs/encodings';
import { heldSource } from '../../src/tables/storage/byteSource';
import { TextSource } from '../../src/tables/storage/text';

async function decoded(hex: string, encoding: string, chunkBytes = 1): Promise<string> {
  const source = await TextSource.open(heldSource('a.csv', Buffer.from(hex, 'hex')), 'left', encoding);
  const chunks: Buffer[] = [];
  for await (const chunk of source.chunks(chunkBytes)) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

/** By VS Code's id. The bytes are from Python's codecs. */
const SAMPLES: Record<string, [hex: string, text: string]> = {
  utf8: ['e4b8adf09f9880', '中😀'],
  utf16le: ['2d4e3dd800de', '中😀'],
  utf16be: ['4e2dd83dde00', '中😀'],
  windows1252: ['80e9', '€é'],
  iso88591: ['80e9', '\x80é'],
  iso88593: ['e6b1', 'ĉħ'],
  iso885915: ['a4bd', '€œ'],
  macroman: ['8eaa', 'é™'],
  cp437: ['829d', 'é¥'],
  windows1256: ['81c8', 'پب'],
  iso88596: ['c8ea', 'بي'],
  windows1257: ['e0b8', 'ąø'],
  iso88594: ['a2f9', 'ĸų'],
  iso885914: ['f0a2', 'ŵḃ'],
  windows1250: ['9cb9', 'śą'],
  iso88592: ['b6b1', 'śą'],
  cp852: ['98a5', 'śą'],
  windows1251: ['dfb8', 'Яё'],
  cp866: ['9ff6', 'ЯЎ'],
  cp1125: ['f2f9', 'Ґї'],
  iso88595: ['cff1', 'Яё'],
  koi8r: ['f1a4', 'Я╓'],
  koi8u: ['bdae', 'Ґ╝'],
  iso885913: ['e0a5', 'ą„'],
  windows1253: ['a2f9', 'Άω'],
  iso88597: ['b6f9', 'Άω'],
  windows1255: ['e0a4', 'א₪'],
  iso88598: ['e0df', 'א‗'],
  iso885910: ['bfff', 'ŋĸ'],
  iso885916: ['bafe', 'șț'],
  windows1254: ['80f0', '€ğ'],
  iso88599: ['80f0', '\x80ğ'],
  cp857: ['a798', 'ğİ'],
  windows1258: ['f5fe', 'ơ₫'],
  gbk: ['d0a1e946', '小镕'],
  gb18030: ['d0a19439fc36', '小😀'],
  cp950: ['bb4fc657', '臺灣'],
  big5hkscs: ['9defbb4f', '嘅臺'],
  shiftjis: ['955c8740', '表①'],
  eucjp: ['c9bd8eb1', '表ｱ'],
  euckr: ['8c63b9e6', '똠방'],
  windows874: ['80a1', '€ก'],
  iso885911: ['80a1', '\x80ก'],
  koi8ru: ['bd', 'Ґ'],
  koi8t: ['8da5', 'ҷӣ'],
  gb2312: ['d0a1c3d7', '小米'],
  cp865: ['9baf', 'ø¤'],
  cp850: ['e1d1', 'ßÐ'],
};

describe.each(ENCODINGS)('$label', ({ id, name }) => {
  test('is decoded under both its names, wherever a chunk ends', async () => {
    const [hex, text] = SAMPLES[id]!;
    expect([await decoded(hex, id), await decoded(hex, name, 3)]).toEqual([text, text]);
    expect([encodingName(id), encodingId(name)]).toEqual([name, id]);
  });
});

test.each([
  ['latin1', '80', '€'],
  ['ISO-8859-1', '80', '€'],
  ['CP949', '8c63', '똠'],
  ['cp-850', 'e1', 'ß'],
  ['sjis', '955c', '表'],
  ['utf8bom', 'c3a9', 'é'],
  ['iso-2022-jp', '1b2442493d1b2842', '表'],
  ['iso-8859-8-i', 'e0', 'א'],
  ['x-mac-cyrillic', '9f', 'Я'],
])('%s is an encoding too', async (name, hex, text) => expect(await decoded(hex, name)).toBe(text));

test.each(['hex', 'base64', 'constructor', ''])('%j is no encoding', (name) =>
  expect(decoded('41', name)).rejects.toThrow(/not a known encoding/),
);

test.each([
  ['cp949', '610a620d0a8cff0a'],
  ['gbk', '610a620a81'],
  ['iso88593', '610a620aa50a'],
])('bad bytes of %s stop the reading at their line', (encoding, hex) =>
  expect(decoded(hex, encoding)).rejects.toThrow(/a\.csv:3: these bytes/),
);

test('an encoding that Java lacks is refused by name', () => {
  expect(() => javaCharset('koi8t', 'a.csv')).toThrow(/a\.csv.*koi8-t/);
});
