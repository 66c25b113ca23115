export interface Encoding {
  /** VS Code's id for it. */
  id: string;
  /** What Cogroup calls it: the web's name, where the web means the same by it. */
  name: string;
  label: string;
}

const encoding = (label: string, name: string, id = name.replace(/[-_]/g, '')): Encoding => ({ id, name, label });

/** What VS Code offers, in its order. */
export const ENCODINGS: Encoding[] = [
  encoding('UTF-8', 'utf-8'),
  encoding('UTF-16 LE', 'utf-16le'),
  encoding('UTF-16 BE', 'utf-16be'),
  encoding('Windows 1252', 'windows-1252'),
  encoding('ISO 8859-1', 'iso88591'),
  encoding('ISO 8859-3', 'iso-8859-3'),
  encoding('ISO 8859-15', 'iso-8859-15'),
  encoding('Mac Roman', 'macintosh', 'macroman'),
  encoding('CP 437', 'cp437'),
  encoding('Windows 1256', 'windows-1256'),
  encoding('ISO 8859-6', 'iso-8859-6'),
  encoding('Windows 1257', 'windows-1257'),
  encoding('ISO 8859-4', 'iso-8859-4'),
  encoding('ISO 8859-14', 'iso-8859-14'),
  encoding('Windows 1250', 'windows-1250'),
  encoding('ISO 8859-2', 'iso-8859-2'),
  encoding('CP 852', 'cp852'),
  encoding('Windows 1251', 'windows-1251'),
  encoding('CP 866', 'ibm866', 'cp866'),
  encoding('CP 1125', 'cp1125'),
  encoding('ISO 8859-5', 'iso-8859-5'),
  encoding('KOI8-R', 'koi8-r'),
  encoding('KOI8-U', 'koi8-u'),
  encoding('ISO 8859-13', 'iso-8859-13'),
  encoding('Windows 1253', 'windows-1253'),
  encoding('ISO 8859-7', 'iso-8859-7'),
  encoding('Windows 1255', 'windows-1255'),
  encoding('ISO 8859-8', 'iso-8859-8'),
  encoding('ISO 8859-10', 'iso-8859-10'),
  encoding('ISO 8859-16', 'iso-8859-16'),
  encoding('Windows 1254', 'windows-1254'),
  encoding('ISO 8859-9', 'iso88599'),
  encoding('CP 857', 'cp857'),
  encoding('Windows 1258', 'windows-1258'),
  encoding('GBK', 'gbk'),
  encoding('GB18030', 'gb18030'),
  encoding('Big5', 'cp950'),
  encoding('Big5-HKSCS', 'big5', 'big5hkscs'),
  encoding('Shift JIS', 'shift_jis'),
  encoding('EUC-JP', 'euc-jp'),
  encoding('EUC-KR', 'euc-kr'),
  encoding('Windows 874', 'windows-874'),
  encoding('ISO 8859-11', 'iso885911'),
  encoding('KOI8-RU', 'koi8-ru'),
  encoding('KOI8-T', 'koi8-t'),
  encoding('GB 2312', 'gb2312'),
  encoding('CP 865', 'cp865'),
  encoding('CP 850', 'cp850'),
];

/** Names in common use that neither VS Code nor the web has. */
const ALIASES = new Map([
  ['utf8bom', 'utf-8'],
  ['cp874', 'windows-874'],
  ['cp932', 'shift_jis'],
  ['cp936', 'gbk'],
  ['cp949', 'euc-kr'],
]);

function nameOnTheWeb(label: string): string | undefined {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** Cogroup's name for what the user stated, if it is an encoding. VS Code's meaning comes before the web's. */
export function encodingName(stated: string): string | undefined {
  const known = (text: string) =>
    ENCODINGS.find(({ id, name }) => text === id || text === name)?.name ?? ALIASES.get(text);
  const lower = stated.toLowerCase();
  return known(lower) ?? nameOnTheWeb(lower) ?? known(lower.replace(/[-_ ]/g, ''));
}

/** VS Code's id for what the user stated, if it has that encoding. */
export function encodingId(stated: string): string | undefined {
  const wanted = encodingName(stated);
  return ENCODINGS.find(({ name }) => name === wanted)?.id;
}
