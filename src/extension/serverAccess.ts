import * as vscode from 'vscode';
import type { ServerAccess } from '../join/access';
import { JoinError } from '../join/problem';
import { message, t } from '../messages';
import { inert } from './reportErrors';

const secretName = (account: string): string => `mysql:${account}`;

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) throw new JoinError(message('needsTrust'));
}

export const forgetPassword = (context: vscode.ExtensionContext, account: string): Thenable<void> =>
  context.secrets.delete(secretName(account));

/** The engine asks here before it opens any connection or starts any program, so this is where trust is checked. */
export function serverAccess(context: vscode.ExtensionContext): Omit<ServerAccess, 'javaSources'> {
  return {
    async password(account, wasRefused) {
      requireTrust();
      if (wasRefused) await forgetPassword(context, account);
      const known = wasRefused
        ? undefined
        : ((await context.secrets.get(secretName(account))) ?? process.env.MYSQL_PWD);
      if (known !== undefined) return known;
      const typed = await vscode.window.showInputBox({
        title: t('passwordFor', { account }),
        prompt: t(wasRefused ? 'passwordRefused' : 'passwordKept'),
        password: true,
        ignoreFocusOut: true,
      });
      if (typed !== undefined) await context.secrets.store(secretName(account), typed);
      return typed;
    },

    async hadoop() {
      requireTrust();
      const settings = vscode.workspace.getConfiguration('cogroup');
      return { hadoopHome: settings.get('hadoopHome'), javaHome: settings.get('javaHome') };
    },

    leftover: (name) => void vscode.window.showWarningMessage(inert(t('leftOnCluster', { name }))),
  };
}
