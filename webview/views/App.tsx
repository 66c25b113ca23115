import { t } from '../../src/messages';
import { Tabs } from '../controls/Tabs';
import { Toolbar } from '../controls/Toolbar';
import { Caption, Transport } from '../controls/Transport';
import { TypePicker } from '../controls/TypePicker';
import { usePanel, type Shown } from '../state/panel';
import type { Tab } from '../state/view';
import { CompareTab } from './CompareTab';
import { FlowTab } from './FlowTab';
import { GroupsTab } from './GroupsTab';
import { NoRun, Notice, StaleBanner } from './Notices';
import { ResultTab } from './ResultTab';

const TABS: Tab[] = ['flow', 'groups', 'compare', 'result'];

export function App() {
  const panel = usePanel();
  const { editing, view } = panel;
  const shown = panel.shown.value;
  const tab = view.tab.value;
  return (
    <>
      <header class="settings" aria-label={t('joinSettings')}>
        {editing?.opened.value && <Toolbar session={editing} />}
        <TypePicker />
        <Tabs
          label={t('views')}
          panel="view"
          tabs={TABS.map((id) => [id, t(id)])}
          chosen={tab}
          onChoose={(id) => panel.openTab(id)}
        />
      </header>
      <main tabIndex={-1}>
        {editing?.stale.value && <StaleBanner session={editing} />}
        <div id="view" role="tabpanel" aria-label={t(tab)}>
          {shown ? (
            <TabContent tab={tab} shown={shown} />
          ) : (
            editing && <NoRun session={editing} problem={panel.problem.value} />
          )}
        </div>
        {panel.story.value && tab !== 'result' && (
          <>
            <Caption />
            <Transport />
          </>
        )}
      </main>
    </>
  );
}

function TabContent({ tab, shown }: { tab: Tab; shown: Shown }) {
  const story = usePanel().story.value;
  if (tab === 'result') return <ResultTab shown={shown} />;
  if (shown.summary.groups === 0) {
    return (
      <Notice icon="info" title={t('noRecords')}>
        <p class="muted">{t('noRecordsDetail')}</p>
      </Notice>
    );
  }
  // The story of the tab just left may still be here, for the moment that the next takes to arrive.
  if (!story || story.cast.isComparison !== (tab === 'compare')) return undefined;
  if (tab === 'groups') return <GroupsTab shown={shown} story={story} />;
  return tab === 'flow' ? <FlowTab story={story} /> : <CompareTab story={story} />;
}
