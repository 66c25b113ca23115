import { inLanguage } from '../../src/join/saved/notes';
import { LANGUAGES, t } from '../../src/messages';
import { LANGUAGE_NAMES } from '../../src/messages/languages';
import { language, setLanguage } from '../state/language';
import { usePanel } from '../state/panel';
import { frameActions, MoreActions } from './Menu';
import { Dropdown } from './toolkit';

/** An exported page's toolbar. Its join is fixed, so there is little to set. */
export function HandoutBar({ held }: { held: { count: number; of: number } }) {
  const panel = usePanel();
  const { title, left, right } = panel.session.join.value;
  // A lesson's title may answer the questions that it asks.
  const heading = title && !panel.quiz.isOn.value ? inLanguage(title, language.value) : `${left.path} ⋈ ${right.path}`;
  return (
    <div class="row handout-bar">
      <h1 class="truncated">{heading}</h1>
      {held.count < held.of && panel.view.tab.value !== 'lab' && <span class="muted">{t('handoutPartial', held)}</span>}
      <Dropdown
        label={t('language')}
        value={language.value}
        options={LANGUAGES.map((each) => [each, LANGUAGE_NAMES[each]])}
        onChange={setLanguage}
      />
      <MoreActions actions={() => frameActions(panel)} />
    </div>
  );
}
