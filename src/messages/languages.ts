// Apart from index.ts, so that the command line does not load translations that it never shows.
import type { Language } from '.';
import { ENGLISH, useLocale, type Locale } from './locale';
import { simplified } from './zh-CN';
import { traditional } from './zh-TW';

export const LOCALES: Record<Language, Locale> = {
  en: ENGLISH,
  'zh-CN': { words: simplified, excerptLength: 24 },
  'zh-TW': { words: traditional, excerptLength: 24 },
};

export const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', 'zh-CN': '简体中文', 'zh-TW': '繁體中文' };

/** The nearest language to a tag such as `zh-Hant-HK`. */
export function languageFor(tag: string): Language {
  if (!/^zh\b/i.test(tag)) return 'en';
  return /^zh-(hant|tw|hk|mo)\b/i.test(tag) ? 'zh-TW' : 'zh-CN';
}

export const useLanguage = (language: Language): void => useLocale(LOCALES[language]);
