import * as vscode from 'vscode';

const run = (command: string): Thenable<unknown> => vscode.commands.executeCommand(`workbench.action.${command}`);

/** Gives one panel the whole window. It uses Zen Mode, because only that remembers the layout to go back to. */
export class Presentation {
  private restore?: () => Promise<void>;
  private pending = Promise.resolve();

  constructor(private readonly panel: vscode.WebviewPanel) {}

  /** In turn, since these commands are toggles. */
  set(on: boolean): Promise<void> {
    return (this.pending = this.pending.then(() => (on ? this.begin() : this.end())));
  }

  private async begin(): Promise<void> {
    if (this.restore) return;
    const column = this.panel.viewColumn;
    // VS Code learns late that a click has given a panel the focus. Until then another group is the active one, and a
    // panel that is revealed with no column is moved there.
    this.panel.reveal(column);
    const hasNeighbours = vscode.window.tabGroups.all.length > 1;
    const zenIsCentred = vscode.workspace.getConfiguration('zenMode').get('centerLayout', true);
    await run('exitZenMode');
    await run('toggleZenMode');
    if (zenIsCentred) await run('toggleCenteredLayout');
    if (hasNeighbours) await run('toggleMaximizeEditorGroup');
    this.restore = async () => {
      // Focusing another group has already put the groups back.
      if (hasNeighbours && vscode.window.tabGroups.activeTabGroup.viewColumn === column)
        await run('toggleMaximizeEditorGroup');
      await run('exitZenMode');
    };
  }

  private async end(): Promise<void> {
    const { restore } = this;
    this.restore = undefined;
    await restore?.();
  }
}
