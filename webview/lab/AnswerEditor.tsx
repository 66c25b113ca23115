import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../src/messages';
import type { PageLab } from './pageLab';

const TYPING_PAUSE_MS = 150;

/** A plain place to type, for an exported page. Tab still leaves it, so it is no trap for the keyboard. */
export function AnswerEditor({ lab, onPause }: { lab: PageLab; onPause: () => void }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const numbers = useRef<HTMLPreElement>(null);
  const pause = useRef<number>(undefined);
  const { answer } = lab;
  const wanted = lab.wantedLine.value;
  useLayoutEffect(() => wanted && selectLine(area.current!, wanted.line), [wanted]);

  const onInput = (): void => {
    lab.answer = area.current!.value;
    clearTimeout(pause.current);
    pause.current = setTimeout(onPause, TYPING_PAUSE_MS);
  };
  return (
    <section class="answer-editor">
      <div class="row">
        <h2>
          <label for="answer">{t('yourAnswer')}</label>
        </h2>
        <a href={`data:text/javascript;charset=utf-8,${encodeURIComponent(answer)}`} download="answer.js">
          {t('downloadAnswer')}
        </a>
      </div>
      <div class="answer-text">
        <pre ref={numbers} aria-hidden="true">
          {answer
            .split('\n')
            .map((_, n) => `${n + 1}\n`)
            .join('')}
        </pre>
        <textarea
          id="answer"
          ref={area}
          value={answer}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onInput={onInput}
          onKeyDown={onKeyDown}
          onScroll={() => (numbers.current!.scrollTop = area.current!.scrollTop)}
        />
      </div>
    </section>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  // Here, Space and the arrows do not drive the animation.
  event.stopPropagation();
  if (event.key !== 'Enter' || event.isComposing) return;
  const { value, selectionStart } = event.currentTarget as HTMLTextAreaElement;
  const line = value.slice(0, selectionStart).split('\n').at(-1)!;
  event.preventDefault();
  // It is the one way to insert text that Undo knows of.
  document.execCommand('insertText', false, `\n${/^[ \t]*/.exec(line)![0]}${line.endsWith('{') ? '  ' : ''}`);
}

function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split('\n');
  const end = lines.slice(0, line).join('\n').length;
  area.focus();
  area.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
}
