import { signal } from '@preact/signals';
import type { Language } from '../../src/messages';
import { useLanguage } from '../../src/messages/languages';

export const language = signal<Language>('en');

export function setLanguage(chosen: Language): void {
  useLanguage(chosen);
  // The browser picks between Simplified and Traditional glyphs by this.
  document.documentElement.lang = chosen;
  language.value = chosen;
}
