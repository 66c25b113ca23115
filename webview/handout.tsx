// The entry point of an exported page: the same panel, reading a snapshot in place of the engine.
import '../media/styles/handout.css';
import { recordsHeld, type Snapshot } from '../src/join/run/snapshot';
import { inLanguage } from '../src/join/saved/notes';
import type { LabPage } from '../src/lab/exercise';
import { languageFor } from '../src/messages/languages';
import { HandoutBar } from './controls/HandoutBar';
import { mountAnswer } from './lab/mountAnswer';
import { PageLab } from './lab/pageLab';
import { mount, prefersReducedMotion } from './mount';
import { language, setLanguage } from './state/language';
import { PageSession } from './state/pageSession';
import { Panel, type Host } from './state/panel';
import { createView } from './state/view';

const snapshot = JSON.parse(document.getElementById('data')!.textContent) as Snapshot & { lab?: LabPage };
const { join } = snapshot;

const lab = snapshot.lab && new PageLab(snapshot.lab, join);

const host: Host = {
  lab,
  prefersReducedMotion,
  copyText: (text) => navigator.clipboard.writeText(text),
  async present(on) {
    // Where the browser will not go full screen, as on some phones, the page is still presented in its window.
    if (on && document.fullscreenEnabled) await document.documentElement.requestFullscreen();
    else if (document.fullscreenElement) await document.exitFullscreen();
  },
  async saveImage(format, base64) {
    Object.assign(document.createElement('a'), {
      href: `data:application/octet-stream;base64,${base64}`,
      download: `join.${format}`,
    }).click();
  },
};

const session = new PageSession(snapshot);
const panel = new Panel(session.run, session, createView(), host);
// The browser keeps Escape for itself in full screen.
document.addEventListener('fullscreenchange', () => (panel.presenting.value &&= document.fullscreenElement !== null));

const dark = matchMedia('(prefers-color-scheme: dark)');
const applyTheme = (): void => void (document.body.className = dark.matches ? 'vscode-dark' : 'vscode-light');
dark.addEventListener('change', applyTheme);
applyTheme();

setLanguage(snapshot.language ?? languageFor(navigator.language));
language.subscribe(
  (chosen) => (document.title = inLanguage(join.title ?? `${join.left.path} ⋈ ${join.right.path}`, chosen)),
);
mount(panel, () => <HandoutBar held={recordsHeld(snapshot)} />);
if (lab) mountAnswer(lab, panel.lab!);
