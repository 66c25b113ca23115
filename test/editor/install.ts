import { browserPath } from '../../scripts/editor/browser';
import { downloadDesktop } from '../../scripts/editor/desktop';
import { installCodeServer } from '../../scripts/editor/installCodeServer';

// Two test files run at once, and on a new machine both would install into the same folder.
export async function setup() {
  browserPath();
  if (process.platform === 'win32') await downloadDesktop();
  else installCodeServer();
}
