import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/paths';
import { LOCALES } from '../../src/messages/languages';

const media = readdirSync(path.join(ROOT, 'media'), { recursive: true })
  .filter((file) => file.endsWith('.json'))
  .map((file) => readFileSync(path.join(ROOT, 'media', file), 'utf8'));

/** The phrases, the manifest, and the lessons' notes and data. */
function textsIn(language) {
  const manifest = readFileSync(path.join(ROOT, `package.nls.${language.toLowerCase()}.json`), 'utf8');
  const texts = [...Object.values(LOCALES[language].words), ...Object.values(JSON.parse(manifest))];
  for (const json of media) JSON.parse(json, (field, value) => (field === language && texts.push(value), value));
  return texts;
}

/** The characters that GB 2312 has are in rows A1 to F7 of GBK. */
const isSimplified = (character) => {
  const [row, cell] = iconv.encode(character, 'gbk');
  return row >= 0xb0 && row <= 0xf7 && cell >= 0xa1;
};
const isTraditional = (character) => iconv.decode(iconv.encode(character, 'cp950'), 'cp950') === character;

describe.each([
  {
    language: 'zh-CN',
    isOfScript: isSimplified,
    strangers:
      /视窗|支援|档案|资料|程式|记忆体|伺服器|网路|点选|汇出|杂凑|丛集|联结|宽带|[左右全]连接|(?<!左)半连接|[「」]/,
  },
  {
    language: 'zh-TW',
    isOfScript: isTraditional,
    strangers:
      /窗口|文件夾|數據|內存|服務器|網絡|默認|導出|哈希|集群|單元格|字符|信息|寬帶|[左右全]聯結|(?<!左)半聯結|[“”]/,
  },
])('$language', ({ language, isOfScript, strangers }) => {
  const texts = textsIn(language);

  test('has no character of the other script', () => {
    const characters = new Set(texts.join('').match(/\p{Script=Han}/gu));
    expect(characters.size).toBeGreaterThan(500);
    expect([...characters].filter((character) => !isOfScript(character))).toEqual([]);
  });

  test('uses the words of its own region, and the terms of its courses', () => {
    expect(texts.filter((text) => strangers.test(text))).toEqual([]);
  });
});
