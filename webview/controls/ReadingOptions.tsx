import type { Side } from '../../src/join/description';
import { t } from '../../src/messages';
import type { EditorSession } from '../state/session';
import { TAGS } from '../timeline/cast';
import { Popover } from './Popover';
import { Button, Checkbox, Dropdown } from './toolkit';

const DELIMITERS = [',', ';', '\t', '|', '\x01', ' ', ''];
const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'gb18030',
  'big5',
  'shift_jis',
  'euc-kr',
  'windows-1252',
  'windows-1250',
  'windows-1251',
];

const including = (usual: string[], current: string): string[] => [...new Set([...usual, current])];

export function ReadingOptions({ session, side }: { session: EditorSession; side: Side }) {
  const input = session.join.value[side];
  const file = input.path.split(/[\\/]/).at(-1)!;
  return (
    <Popover
      label={t('howRead', { file })}
      trigger={(toggle) => (
        <button class="file" title={t('howRead', { file })} aria-haspopup="dialog" onClick={toggle}>
          <span class={`side-tag ${side}`} aria-hidden="true">
            {TAGS[side]}
          </span>
          <span class="truncated">{file}</span>
        </button>
      )}
    >
      {() => <ReadingForm session={session} side={side} />}
    </Popover>
  );
}

export function ReadingForm({ session, side }: { session: EditorSession; side: Side }) {
  const input = session.join.value[side];
  const table = session.preview.value?.tables[side];
  const delimiter = input.delimiter ?? table?.form.delimiter ?? ',';
  const encoding = input.encoding ?? table?.form.encoding ?? 'utf-8';
  return (
    <div class="form">
      <span>{t('separator')}</span>
      <Dropdown
        label={t('separator')}
        value={delimiter}
        options={including(DELIMITERS, delimiter).map((each) => [each, t('separatorName', { delimiter: each })])}
        onChange={(value) => session.editInput(side, { delimiter: value })}
      />
      <span>{t('encoding')}</span>
      <Dropdown
        label={t('encoding')}
        value={encoding}
        options={including(ENCODINGS, encoding).map((each) => [each, each])}
        onChange={(value) => session.editInput(side, { encoding: value })}
      />
      <Checkbox
        label={t('hasHeader')}
        value={input.header ?? table?.hasHeader ?? false}
        onChange={(header) => session.editInput(side, { header })}
      />
      <Checkbox
        label={t('quotes')}
        value={input.quote ?? table?.form.quote ?? true}
        onChange={(quote) => session.editInput(side, { quote })}
      />
      <Button onPress={() => void session.editor.reveal({ side, line: 1 })}>{t('openFile')}</Button>
    </div>
  );
}
