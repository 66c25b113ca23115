import { t } from '../../src/messages';
import { usePanel } from '../state/panel';
import { warningsOf } from '../views/FindingsTab';
import { PaneToggle } from './PaneToggle';
import { ReducerPicker } from './Reducers';
import { Tabs } from './Tabs';
import { Button, Checkbox, IconButton } from './toolkit';

export function ViewBar() {
  const panel = usePanel();
  const shown = panel.shown.value;
  const warnings = shown ? warningsOf(shown).length : 0;
  const badge = warnings > 0 && (
    <span class="badge warning" title={t('warningCount', { count: warnings })} aria-hidden="true">
      {warnings}
    </span>
  );
  return (
    <div class="row view-bar">
      <Tabs
        label={t('views')}
        panel="view"
        tabs={panel.tabs.value.map((id) => [id, t(id), id === 'findings' && badge])}
        chosen={panel.view.tab.value}
        onChoose={(id) => panel.openTab(id)}
      />
      {panel.presenting.value ? <PresentersControls /> : panel.view.tab.value !== 'hadoop' && <Modes />}
    </div>
  );
}

function Modes() {
  const panel = usePanel();
  return (
    <div class="row modes">
      {panel.view.tab.value !== 'lab' && (
        <Checkbox label={t('predict')} value={panel.quiz.isOn.value} onChange={(on) => panel.predict(on)} />
      )}
      <Button disabled={!panel.story.value} onPress={() => panel.present(true)}>
        {t('present')}
      </Button>
    </div>
  );
}

/** What a lesson asks a presenter to change, besides the type. */
function PresentersControls() {
  const panel = usePanel();
  return (
    <div class="row modes">
      {panel.editing && <ReducerPicker session={panel.editing} />}
      {panel.hasCode.value && <PaneToggle pane="code" />}
      <IconButton icon="close" label={t('stopPresenting')} onPress={() => panel.present(false)} />
    </div>
  );
}
