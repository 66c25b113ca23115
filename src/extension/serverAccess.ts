import * as vscode from 'vscode';
import type { ServerAccess } from '../join/inputs/access';
import { DATABASES, type DatabaseServer } from '../join/inputs/databaseAddress';
import { JoinError } from '../join/problem';
import { message, t } from '../messages';
import { unlinked } from './notifications';
import { Passwords, type PasswordQuestions } from './passwords';

const questions: PasswordQuestions = {
  async consent({ kind, host }, address, isStored) {
    const { product, passwordVariable: variable } = DATABASES[kind];
    const source = isStored ? t('passwordIsStored') : t('passwordIsInEnvironment', { variable });
    const detail = [source, address, t('checkAddress')].join('\n\n');
    const answers: { title: string; answer: 'send' | 'type' }[] = [
      { title: t('sendPassword'), answer: 'send' },
      { title: t('typePassword'), answer: 'type' },
    ];
    const question = t('askToSendPassword', { product, host });
    return (await vscode.window.showWarningMessage(question, { modal: true, detail }, ...answers))?.answer;
  },
  password: (address, wasRefused) =>
    vscode.window.showInputBox({
      title: t('passwordFor', { account: address }),
      prompt: t(wasRefused ? 'passwordRefused' : 'passwordKept'),
      password: true,
      ignoreFocusOut: true,
    }),
};

const passwordsOf = (context: vscode.ExtensionContext) => new Passwords(context, questions, process.env);

/** Panels take turns, so that two which name one address ask about it once. */
let asking: Promise<unknown> = Promise.resolve();

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) throw new JoinError(message('needsTrust'));
}

export const forgetPassword = (context: vscode.ExtensionContext, server: DatabaseServer): Promise<void> =>
  passwordsOf(context).forget(server);

/** The engine asks here before it opens any connection or starts any program, so this is where trust is checked. */
export function serverAccess(context: vscode.ExtensionContext): Omit<ServerAccess, 'javaSources'> {
  return {
    async password(_account, wasRefused, server) {
      requireTrust();
      const found = asking.then(() => passwordsOf(context).find(server, wasRefused));
      asking = Promise.allSettled([found]);
      return found;
    },

    async hadoop() {
      requireTrust();
      const settings = vscode.workspace.getConfiguration('cogroup');
      return { hadoopHome: settings.get('hadoopHome'), javaHome: settings.get('javaHome') };
    },

    leftover: (name) => void vscode.window.showWarningMessage(unlinked(t('leftOnCluster', { name }))),
  };
}
