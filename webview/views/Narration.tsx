import { useEffect, useRef, useState } from 'preact/hooks';
import { isMatched, RULES } from '../../src/join/joinTypes';
import { sideNames } from '../../src/join/sideNames';
import type { Both } from '../../src/join/sides';
import { t, translate } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { Button } from '../controls/toolkit';
import { usePanel } from '../state/panel';
import type { Answer } from '../state/quiz';
import { wholeOf, type StagedGroup } from '../timeline/cast';
import type { Story } from '../timeline/story';
import { LessonNote } from './LessonNote';

/** The words under the stage: the step's sentence, then the question or its answer, then the lesson's note. */
export function Narration({ story }: { story: Story }) {
  const { player, quiz, session, view } = usePanel();
  const step = player.step.value!;
  const { group } = step;
  const answer = group && quiz.answerFor(group);
  const files = sideNames(story.cast.summary.tables);
  return (
    <div class="narration">
      <p class="caption" role="status" aria-label={t('currentStep')}>
        {translate(step.caption)}
      </p>
      {quiz.isOn.value && (
        <div class="quiz" aria-live="polite">
          {group && !answer ? (
            <Question key={group.key} group={group} files={files} />
          ) : group && answer ? (
            <Verdict group={group} files={files} answer={answer} />
          ) : (
            <p class="muted">{t(story.cast.report ? 'predictIntroAnywhere' : 'predictIntro')}</p>
          )}
        </div>
      )}
      {session.join.value.notes && !story.cast.isComparison && view.tab.value !== 'lab' && <LessonNote story={story} />}
    </div>
  );
}

interface Asked {
  group: StagedGroup;
  files: Both<string>;
}

function Question({ group, files }: Asked) {
  const panel = usePanel();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  // A Chinese keyboard may type full-width digits.
  const digits = typed
    .normalize('NFKC')
    .trim()
    .replace(/(?<=\d)[\s,](?=\d{3}\b)/g, '');
  const isNumber = /^\d+$/.test(digits);
  const needsHint = digits !== '' && !isNumber;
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
        {t(panel.session.join.value.diff ? 'diffQuestion' : 'predictQuestion', {
          type: panel.session.join.value.type,
          ...files,
          leftCount: group.left,
          rightCount: group.right,
        })}
      </label>
      <input
        id="guess"
        ref={input}
        inputMode="numeric"
        autocomplete="off"
        aria-invalid={needsHint}
        aria-describedby="guess-hint"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && isNumber && answer(Number(digits))}
      />
      <Button primary disabled={!isNumber} onPress={() => answer(Number(digits))}>
        {t('predictCheck')}
      </Button>
      <Button onPress={() => answer()}>{t('predictShow')}</Button>
      <p id="guess-hint">{needsHint && t('predictHint')}</p>
    </div>
  );
}

function Verdict({ group, files, answer: { guess, rows } }: Asked & { answer: Answer }) {
  const { type, diff } = usePanel().session.join.value;
  const facts = { type, rows, ...files, leftCount: group.left, rightCount: group.right };
  const whenMatched = ({ pairs: 'whyPairs', 'left once': 'whyLeftOnce', nothing: 'whyNothing' } as const)[
    RULES[type].matched
  ];
  // Of a hot key's shares, only the first writes the records that all have copies of.
  const isSilent = rows === 0 && wholeOf(group).rows[type] > 0;
  const whyBySize = isMatched(group)
    ? isSilent
      ? t('stepOnlySaltZero', { file: files.left })
      : t(whenMatched, facts)
    : t('whyAlone', { ...facts, keyless: group.keyless, kept: RULES[type].unmatched });
  const { partnered } = group;
  const why = partnered
    ? t('whyCompared', {
        ...facts,
        matched: partnered.left,
        pairs: partnered.pairs,
        alone: group.right - partnered.right,
      })
    : whyBySize;
  return (
    <p class="row verdict">
      {guess !== undefined && <Icon name={guess === rows ? 'pass' : 'error'} />}
      <span>
        {guess !== undefined && <strong>{guess === rows ? t('predictRight') : t('predictWrong', { guess })} </strong>}
        {diff ? t('diffWhy', { rows }) : why}
      </span>
    </p>
  );
}
