import { encodingName } from '../join/inputs/encodings';
import { JoinError } from '../join/problem';
import { message } from '../messages';

/** Where Java has another name for an encoding, or means less by the same one. */
const CHARSETS: Record<string, string> = {
  iso88591: 'ISO-8859-1',
  iso88599: 'ISO-8859-9',
  iso885911: 'x-iso-8859-11',
  'iso-8859-8-i': 'ISO-8859-8',
  gbk: 'GB18030',
  gb2312: 'GB18030',
  cp950: 'x-windows-950',
  big5: 'Big5-HKSCS',
  shift_jis: 'windows-31j',
  'euc-kr': 'x-windows-949',
  macintosh: 'x-MacRoman',
  'x-mac-cyrillic': 'x-MacCyrillic',
};

const NOT_IN_JAVA = ['iso-8859-10', 'iso-8859-14', 'cp1125', 'koi8-ru', 'koi8-t'];

/** The charset in which the mappers read a file where it lies. */
export function javaCharset(stated: string, file: string): string {
  const encoding = encodingName(stated) ?? stated;
  if (NOT_IN_JAVA.includes(encoding)) throw new JoinError(message('encodingNotInJava', { file, encoding }));
  return CHARSETS[encoding] ?? encoding;
}
