// Apart from index.ts, so that the command line does not load translations that it never shows.
import { useTranslation, type Language } from '.';
import { translated, type Translation } from './en';
import { simplifiedChinese } from './zh-CN';
import { traditionalChinese } from './zh-TW';

export const TRANSLATIONS: Record<Language, Translation> = {
  en: translated,
  'zh-CN': simplifiedChinese,
  'zh-TW': traditionalChinese,
};

export const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', 'zh-CN': '简体中文', 'zh-TW': '繁體中文' };

/** The nearest language to a tag such as `zh-Hant-HK`. */
export function languageFor(tag: string): Language {
  if (!/^zh\b/i.test(tag)) return 'en';
  return /^zh-(hant|tw|hk|mo)\b/i.test(tag) ? 'zh-TW' : 'zh-CN';
}

export const useLanguage = (language: Language): void => useTranslation(TRANSLATIONS[language]);
