import * as vscode from 'vscode';
import type { Language } from '../messages';
import { languageFor, useLanguage } from '../messages/languages';

/** VS Code's own, unless the setting names another: a class may be taught in Chinese from an English editor. */
export function currentLanguage(): Language {
  const setting = vscode.workspace.getConfiguration('cogroup').get<string>('language', 'auto');
  return languageFor(setting === 'auto' ? vscode.env.language : setting);
}

export function onLanguageChange(listener: (language: Language) => void): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration(
    (change) => change.affectsConfiguration('cogroup.language') && listener(currentLanguage()),
  );
}

export function followLanguage(): vscode.Disposable {
  useLanguage(currentLanguage());
  return onLanguageChange(useLanguage);
}
