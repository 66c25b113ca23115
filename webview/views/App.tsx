import type { ComponentChildren } from 'preact';
import { t } from '../../src/messages';
import { StrategiesTab } from '../comparison/StrategiesTab';
import { StrategyMenu } from '../comparison/StrategyMenu';
import { StepStrip } from '../controls/StepStrip';
import { Transport } from '../controls/Transport';
import { TypePicker } from '../controls/TypePicker';
import { ViewBar } from '../controls/ViewBar';
import { ChangeCounts } from '../diff/ChangeCounts';
import { LabBar, LabTab } from '../lab/LabTab';
import { language } from '../state/language';
import { usePanel, type Shown } from '../state/panel';
import type { Tab } from '../state/view';
import { CompareTab } from './CompareTab';
import { FindingsTab } from './FindingsTab';
import { FlowTab } from './FlowTab';
import { GroupsTab } from './groups/GroupsTab';
import { HadoopTab } from './HadoopTab';
import { Narration } from './Narration';
import { NoRun, Notice, StaleBanner } from './Notices';
import { PresentedCode } from './PresentedCode';
import { ResultTab } from './result/ResultTab';
import { StrategyNotice } from './StrategyNotice';

export function App({ toolbar }: { toolbar: () => ComponentChildren }) {
  const panel = usePanel();
  const { editing, hadoop, view } = panel;
  const shown = panel.shown.value;
  const story = panel.story.value;
  const tab = view.tab.value;
  const isPresenting = panel.presenting.value;
  const lab = tab === 'lab' && shown ? panel.lab : undefined;
  // Hadoop needs no run here, so a join that is too large for this machine can go there too.
  const preview = tab === 'hadoop' ? editing?.runner.keyedPreview() : undefined;
  return (
    // Every word changes with the language, so everything is made anew.
    <div key={language.value} class={isPresenting ? 'app presenting' : 'app'}>
      <header class="settings" aria-label={t('joinSettings')}>
        {panel.steps && <StepStrip steps={panel.steps} />}
        {!isPresenting && (lab && editing ? <LabBar lab={lab} editor={editing.editor} /> : toolbar())}
        {!lab && (panel.session.join.value.diff ? <ChangeCounts /> : <TypePicker />)}
        {isPresenting && <StrategyMenu />}
        <ViewBar />
      </header>
      <main tabIndex={-1}>
        {editing?.runner.stale.value && <StaleBanner session={editing} />}
        <div id="view" role="tabpanel" aria-label={t(tab)}>
          {editing && hadoop && preview ? (
            <HadoopTab session={editing} hadoop={hadoop} preview={preview} />
          ) : lab ? (
            <LabTab lab={lab} />
          ) : shown ? (
            <TabContent tab={tab} shown={shown} />
          ) : (
            editing && <NoRun session={editing} problem={panel.problem.value} />
          )}
        </div>
        <PresentedCode />
        {story && panel.isAnimated.value && (
          <>
            <Narration story={story} />
            <Transport />
          </>
        )}
      </main>
    </div>
  );
}

function TabContent({ tab, shown }: { tab: Tab; shown: Shown }) {
  const {
    story: { value: story },
    editing,
    comparison,
    obstacle,
  } = usePanel();
  if (tab === 'hadoop') return undefined;
  if (tab === 'result') return <ResultTab shown={shown} />;
  if (tab === 'findings') return editing && <FindingsTab session={editing} shown={shown} />;
  if (tab === 'strategies')
    return editing && comparison && <StrategiesTab comparison={comparison} session={editing} shown={shown} />;
  if (shown.summary.groups === 0) {
    return (
      <Notice icon="info" title={t('noRecords')}>
        <p class="muted">{t('noRecordsDetail')}</p>
      </Notice>
    );
  }
  if (tab === 'flow') return <FlowTab />;
  if (obstacle.value) return <StrategyNotice obstacle={obstacle.value} />;
  // The story of the tab just left may still be here, for the moment that the next takes to arrive.
  if (!story || story.cast.isComparison !== (tab === 'compare')) return undefined;
  return tab === 'groups' ? <GroupsTab shown={shown} story={story} /> : <CompareTab story={story} />;
}
