import { useSignal } from '@preact/signals';
import { inLanguage } from '../../src/join/saved/notes';
import { errorOf } from '../../src/lab/attempt';
import { t, translate } from '../../src/messages';
import type { LabApi } from '../../src/protocol';
import { frameActions, MoreActions, type Action } from '../controls/Menu';
import { language } from '../state/language';
import { usePanel } from '../state/panel';
import { Notice } from '../views/Notices';
import { Stage } from '../views/Stage';
import { Pipeline, StageBar } from '../views/StageBar';
import { labScenes } from './labScenes';
import { Hint, MarkList, Verdict } from './Marks';
import { RemarkLine, Remarks } from './Remarks';
import { RowsCompared } from './RowsCompared';
import type { LabState } from './state';

/** What the student's answer did, and how that compares with the join. */
export function LabTab({ lab }: { lab: LabState }) {
  const { player } = usePanel();
  const namesStations = useSignal(true);
  const [problem, story, attempt] = [lab.problem.value, lab.story.value, lab.attempt.value];
  if (problem)
    return (
      <Notice icon="error" title={t('lab')}>
        <p>{translate(problem.message)}</p>
      </Notice>
    );
  const step = player.step.value;
  const mark = lab.markAt(step);
  const run = lab.finished.value;
  const error = attempt && errorOf(attempt);
  return (
    <div class={attempt?.fault ? 'lab outdated' : 'lab'}>
      <div class="lab-head">
        <Verdict lab={lab} />
        {run && <MarkList lab={lab} run={run} current={mark} />}
        <div class="lab-advice" aria-live="polite">
          {error && <RemarkLine lab={lab} remark={error} />}
          {!attempt?.fault && mark?.mistake && <Hint mistake={mark.mistake} />}
        </div>
      </div>
      {story && (
        <div class="lab-picture">
          {!namesStations.value && (
            <StageBar>
              <Pipeline story={story} />
            </StageBar>
          )}
          <Stage
            name={t('lab')}
            story={story}
            snug={{ width: 1060, height: 430 }}
            scenes={labScenes}
            namesStations={namesStations}
          />
        </div>
      )}
      <div class="lab-detail" tabIndex={0} role="group" aria-label={t('groupMarks')}>
        {attempt && <Remarks lab={lab} attempt={attempt} step={step} />}
        {run && mark && <RowsCompared brief={run.brief} mark={mark} />}
      </div>
    </div>
  );
}

/** It takes the toolbar's place: in a lab, the join is the question. */
export function LabBar({ lab, editor }: { lab: LabState; editor: LabApi }) {
  const panel = usePanel();
  const { title } = panel.session.join.value;
  const brief = lab.brief.value ?? lab.finished.value?.brief;
  const goal = brief ? t('labGoal', { type: brief.type, ...brief.files }) : '';
  const actions = (): Action[] => [[t('saveLabPage'), brief && (() => editor.saveLabPage())], ...frameActions(panel)];
  return (
    <div class="row lab-bar">
      <h1 class="truncated" title={goal}>
        {title ? inLanguage(title, language.value) : goal}
      </h1>
      <button class="link" disabled={!brief} onClick={() => void editor.showAnswer()}>
        {t('openAnswer')}
      </button>
      <MoreActions actions={actions} />
    </div>
  );
}
