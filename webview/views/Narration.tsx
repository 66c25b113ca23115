import { useEffect, useRef, useState } from 'preact/hooks';
import { isMatched, RULES } from '../../src/join/joinTypes';
import { inLanguage } from '../../src/join/notes';
import type { Group } from '../../src/join/run';
import { t, translate } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { Button } from '../controls/toolkit';
import { language } from '../state/language';
import { usePanel } from '../state/panel';
import type { Answer } from '../state/quiz';
import { noteFor } from '../timeline/noteFor';
import type { Step, Story } from '../timeline/story';

/** The words under the stage: the step's sentence, then the question or its answer, then the lesson's note. */
export function Narration({ story }: { story: Story }) {
  const { player, quiz, session } = usePanel();
  const step = player.step.value!;
  const { group } = step;
  const answer = group && quiz.answerFor(group);
  const isAsking = !!group && quiz.awaits(group);
  return (
    <div class="narration">
      <p class="caption" role="status" aria-label={t('currentStep')}>
        {translate(step.caption)}
      </p>
      {quiz.isOn.value && (
        <div class="quiz" aria-live="polite">
          {isAsking ? (
            <Question key={group.key} group={group} />
          ) : group && answer ? (
            <Verdict group={group} answer={answer} />
          ) : (
            <p class="muted">{t('predictIntro')}</p>
          )}
        </div>
      )}
      {session.join.value.notes && !story.cast.isComparison && <LessonNote step={isAsking ? undefined : step} />}
    </div>
  );
}

function LessonNote({ step }: { step?: Step }) {
  const join = usePanel().session.join.value;
  const note = step && noteFor(join, step);
  return (
    <aside class={note ? 'lesson-note' : 'lesson-note idle muted'} aria-label={t('lessonNote')} aria-live="polite">
      <Icon name="lesson" />
      <p>{inLanguage(note?.text ?? join.title ?? '', language.value)}</p>
    </aside>
  );
}

function Question({ group }: { group: Group }) {
  const panel = usePanel();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  // A Chinese keyboard may type full-width digits.
  const digits = typed.normalize('NFKC').replace(/[\s,]/g, '');
  const isNumber = /^\d+$/.test(digits);
  useEffect(() => {
    if (!document.activeElement?.closest('.group-list, .types')) input.current?.focus();
  }, []);
  const answer = (guess?: number): void => {
    document.querySelector('main')?.focus();
    panel.answer(guess);
  };
  return (
    <div class="row question">
      <label for="guess">
        {t('predictQuestion', { type: panel.session.join.value.type, left: group.left, right: group.right })}
      </label>
      <input
        id="guess"
        ref={input}
        inputMode="numeric"
        autocomplete="off"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && isNumber && answer(Number(digits))}
      />
      <Button primary disabled={!isNumber} onPress={() => answer(Number(digits))}>
        {t('predictCheck')}
      </Button>
      <Button onPress={() => answer()}>{t('predictShow')}</Button>
    </div>
  );
}

function Verdict({ group, answer: { guess, rows } }: { group: Group; answer: Answer }) {
  const { type } = usePanel().session.join.value;
  const facts = { type, rows, left: group.left, right: group.right };
  const whenMatched = ({ pairs: 'whyPairs', 'left once': 'whyLeftOnce', nothing: 'whyNothing' } as const)[
    RULES[type].matched
  ];
  const why = isMatched(group)
    ? t(whenMatched, facts)
    : t('whyAlone', { ...facts, keyless: group.keyless, kept: RULES[type].unmatched });
  return (
    <p class="row verdict">
      {guess !== undefined && <Icon name={guess === rows ? 'pass' : 'error'} />}
      <span>
        {guess !== undefined && <strong>{guess === rows ? t('predictRight') : t('predictWrong', { guess })} </strong>}
        {why}
      </span>
    </p>
  );
}
