import { inLanguage, type Need, type Note } from '../../src/join/saved/notes';
import { notesAreOutdated } from '../../src/join/saved/notesSubject';
import { t } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { language } from '../state/language';
import { usePanel, type Panel } from '../state/panel';
import { noteFor } from '../timeline/noteFor';
import type { Story } from '../timeline/story';

const CAN_BE_DONE: Record<Need, (panel: Panel) => boolean> = {
  editor: ({ editing, presenting }) => editing !== undefined && !presenting.value,
  reducers: ({ editing }) => editing !== undefined,
  compare: ({ tabs }) => tabs.value.includes('compare'),
};

export function LessonNote({ story }: { story: Story }) {
  const panel = usePanel();
  const { shown, player, quiz, editing } = panel;
  const { join } = shown.value!;
  const step = player.step.value!;
  // A note would answer the question, and so may the lesson's title.
  if (step.group && quiz.awaits(step.group)) return undefined;
  const note = noteFor(join, step, story.cast);
  if (!note && quiz.isOn.value) return undefined;
  return (
    <aside class={note ? 'lesson-note' : 'lesson-note idle muted'} aria-label={t('lessonNote')} aria-live="polite">
      <Icon name="lesson" />
      {editing && notesAreOutdated(join) ? (
        <p>
          {t('notesOutdated')}{' '}
          <button class="link" onClick={() => editing.edit({ notesFor: undefined })}>
            {t('showNotesAnyway')}
          </button>
        </p>
      ) : (
        <p>{note ? wordsOf(note, panel) : inLanguage(join.title ?? '', language.value)}</p>
      )}
    </aside>
  );
}

function wordsOf({ text, try: suggestion }: Note, panel: Panel): string {
  const note = inLanguage(text, language.value);
  if (!suggestion || !CAN_BE_DONE[suggestion.needs](panel)) return note;
  return t('noteAndTry', { note, suggestion: inLanguage(suggestion.text, language.value) });
}
