import { render } from 'preact';
import '../../media/styles/labPage.css';
import { language } from '../state/language';
import { AnswerEditor } from './AnswerEditor';
import type { PageLab } from './pageLab';
import type { LabState } from './state';

/** Puts the answer before an exported page's panel, and opens the Lab tab. */
export function mountAnswer(page: PageLab, lab: LabState): void {
  const pane = Object.assign(document.createElement('div'), { className: 'answer-pane' });
  document.body.prepend(pane);
  language.subscribe((chosen) =>
    render(<AnswerEditor key={chosen} lab={page} onPause={() => void lab.mark()} />, pane),
  );
  lab.start();
}
