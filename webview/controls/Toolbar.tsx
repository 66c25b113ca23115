import { SIDES } from '../../src/join/description';
import { t } from '../../src/messages';
import { usePanel, type Shown } from '../state/panel';
import type { EditorSession } from '../state/session';
import { KeyEditor } from './KeyEditor';
import { Popover } from './Popover';
import { Button, Dropdown, IconButton } from './toolkit';

const REDUCERS = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16];

export function Toolbar({ session }: { session: EditorSession }) {
  const { reducers } = session.join.value;
  const shown = usePanel().shown.value;
  // What is saved must be what is on screen, and made from the files as they are.
  const savable = session.status.value.kind === 'ready' && !session.stale.value ? shown : undefined;
  return (
    <div class="toolbar">
      <KeyEditor session={session} />
      <div class="row actions">
        <span class="muted" aria-hidden="true">
          {t('reducers')}
        </span>
        <Dropdown
          label={t('reducers')}
          value={reducers}
          options={[...new Set([...REDUCERS, reducers])].map((n) => [n, String(n)])}
          onChange={(value) => session.edit({ reducers: value })}
        />
        <Button primary disabled={!savable} onPress={() => void session.editor.saveRows({ result: savable!.options })}>
          {t('saveResult')}
        </Button>
        <Popover
          label={t('moreActions')}
          trigger={(toggle) => <IconButton icon="more" label={t('moreActions')} onPress={toggle} />}
        >
          {(close) => <MoreActions session={session} savable={savable} close={close} />}
        </Popover>
      </div>
    </div>
  );
}

function MoreActions({ session, savable, close }: { session: EditorSession; savable?: Shown; close: () => void }) {
  const { editor, join, preview } = session;
  const tables = savable?.summary.tables ?? preview.value?.tables;
  const actions: [string, (() => Promise<void>) | undefined][] = [
    [t('saveJoin'), () => editor.saveJoin(join.value)],
    [t('copyCommand'), tables && (() => editor.copyCommand(join.value, tables))],
    ...SIDES.map((side): (typeof actions)[number] => {
      const count = savable?.summary.sides[side].unmatched ?? 0;
      return [t('saveUnmatched', { side, count }), count > 0 ? () => editor.saveRows({ unmatched: side }) : undefined];
    }),
  ];
  return (
    <div class="menu" onClick={close}>
      {actions.map(([label, act]) => (
        <button key={label} disabled={!act} onClick={() => void act?.()}>
          {label}
        </button>
      ))}
    </div>
  );
}
