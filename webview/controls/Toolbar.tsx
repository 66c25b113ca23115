import { namesSqlite, namesServer, shownName } from '../../src/join/inputs/address';
import { cutAfter } from '../../src/join/chain';
import { inputsOf } from '../../src/join/description';
import { LIMITS } from '../../src/join/limits';
import { sideNames } from '../../src/join/sideNames';
import { SIDES } from '../../src/join/sides';
import { t } from '../../src/messages';
import type { EditorApi } from '../../src/protocol';
import { IgnoredColumns } from '../diff/IgnoredColumns';
import { usePanel, type Panel, type Shown } from '../state/panel';
import type { EditorSession } from '../state/session';
import { KeyEditor } from './KeyEditor';
import { frameActions, MoreActions, type Action } from './Menu';
import { ReducerPicker } from './Reducers';
import { SaveResult } from './SaveResult';
import { IconButton } from './toolkit';

export function Toolbar({ session }: { session: EditorSession }) {
  const panel = usePanel();
  // What is saved must be what is on screen, and made from the files as they are.
  const savable = session.status.value.kind === 'ready' && !session.runner.stale.value ? panel.shown.value : undefined;
  return (
    <div class="toolbar">
      <KeyEditor session={session} />
      <div class="row actions">
        {panel.view.tab.value !== 'hadoop' && (
          <>
            {session.join.value.diff ? <IgnoredColumns session={session} /> : <AddTable session={session} />}
            <ReducerPicker session={session} />
            <SaveResult editor={session.editor} savable={savable} />
          </>
        )}
        <MoreActions actions={() => moreActions(panel, session, savable)} />
      </div>
    </div>
  );
}

function AddTable({ session }: { session: EditorSession }) {
  const { whole } = session.draft;
  const isPossible = whole.value.on.length > 0 && inputsOf(whole.value).length < LIMITS.inputs;
  return (
    <span class="add-table">
      <IconButton icon="table" label={t('addTable')} disabled={!isPossible} onPress={() => void session.addTable()} />
    </span>
  );
}

function moreActions(panel: Panel, session: EditorSession, savable?: Shown): Action[] {
  const { editor, join, runner } = session;
  const tables = savable?.summary.tables ?? runner.preview.value?.tables;
  const only = (applies: unknown, ...actions: Action[]): Action[] => (applies ? actions : []);
  const isKeyed = session.runner.keyedPreview() !== undefined;
  return [
    ...only(namesServer(join.value) || namesSqlite(join.value), [t('readAgain'), () => session.runner.readAgain()]),
    [t('saveJoin'), () => editor.saveJoin(session.draft.whole.value)],
    ...only(join.value.notes, [t('editNotes'), () => editor.showJoinFile()]),
    [t('copyCommand'), tables && (() => editor.copyCommand(join.value, tables))],
    ...only(!panel.isForHadoop.value, ...runActions(panel, editor, savable)),
    ...only(
      !panel.isForHadoop.value && !join.value.diff,
      [t('openHadoop'), isKeyed ? async () => panel.openHadoop() : undefined],
      [t('exportJob'), isKeyed ? () => panel.hadoop!.export() : undefined],
    ),
  ];
}

/** A chain's page has every step that has run. */
function saveHandout({ editing, steps, story }: Panel): Promise<void> {
  const { step, whole } = editing!.draft;
  const last = steps!.all.value.findLastIndex(({ counts }) => counts);
  const keys = story.value?.cast.groups.map(({ key }) => key) ?? [];
  return editing!.editor.saveHandout(cutAfter(whole.value, Math.max(last, step.value)).step, {
    step: step.value,
    keys,
  });
}

function runActions(panel: Panel, editor: EditorApi, savable?: Shown): Action[] {
  return [
    // A diff's unmatched rows are its added and removed ones, which the Result tab saves.
    ...(panel.session.join.value.diff ? [] : SIDES).map((side): Action => {
      const count = savable?.summary.sides[side].unmatched ?? 0;
      const file = savable ? sideNames(savable.summary.tables)[side] : shownName(panel.session.join.value[side]);
      return [t('saveUnmatched', { file, count }), count > 0 ? () => editor.saveRows({ unmatched: side }) : undefined];
    }),
    [t('saveParts'), savable && (() => editor.saveRows({ parts: savable.options }))],
    [t('saveHandout'), savable && (() => saveHandout(panel))],
    ...frameActions(panel),
  ];
}
