import { useEffect, useState } from 'preact/hooks';
import { shownName } from '../../src/join/inputs/address';
import { QUOTINGS, quotingName, type QuotingName } from '../../src/join/command/arguments';
import { databaseKind } from '../../src/join/inputs/databaseAddress';
import { SEPARATOR, SPACES, type Input } from '../../src/join/description';
import type { Side } from '../../src/join/sides';
import { encodingName, ENCODINGS } from '../../src/join/inputs/encodings';
import { claimedFormat, isSqliteName, WHOLE_OBJECT } from '../../src/join/inputs/formats';
import type { TableInfo } from '../../src/join/inputs/preview';
import { t } from '../../src/messages';
import { exactly } from '../../src/messages/format';
import type { EditorSession } from '../state/session';
import { TAGS } from '../timeline/cast';
import { Popover } from './Popover';
import { Button, Checkbox, Dropdown, TextField } from './toolkit';

const DELIMITERS = [',', ';', '\t', '|', '\x01', ':', '::', ' ', SPACES, ''];
/** No separator can be a quote, so that stands for one which the user is about to type. */
const OTHER = '"';
const ENCODING_LABELS = new Map(ENCODINGS.map(({ name, label }) => [name, label]));
const QUOTING_LABELS = { double: 'doubleQuoting', backslash: 'backslashQuoting', none: 'noQuoting' } as const;
const PREVIEW_COLUMNS = 100;

interface Props {
  session: EditorSession;
  side: Side;
}

export function ReadingOptions({ session, side }: Props) {
  const file = exactly(shownName(session.join.value[side]));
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

/** How a file was read, over a preview. What the file's format has no use for is left out. */
export function ReadingForm({ session, side }: Props) {
  const { [side]: input, setAside = false } = session.join.value;
  const table = session.runner.tableOf(side);
  const choices = choicesOf(session, side);
  const claimed =
    databaseKind(input.path) ?? (isSqliteName(input.path) ? 'sqlite' : (claimedFormat(input.path) ?? 'delimited'));
  // Until a table is chosen, there is nothing to say how to read.
  const format = choices ? undefined : (table?.format ?? claimed);
  const isText = format === 'delimited' || format === 'json';
  const hasRows = format === 'delimited' || format === 'xlsx';
  const { delimiter = ',', encoding = 'utf-8', quote = true, skip = 0, sheet, sheets } = { ...input, ...table?.form };
  const { table: chosen = '', tables = choices } = { ...input, ...table?.form };
  const [isTyping, setTyping] = useState(false);
  const set = (option: Exclude<keyof Input, 'path'>) => (value: string | number | boolean) =>
    session.apply({ side, option, value });

  const picker = (
    label: string,
    value: string,
    usual: string[],
    onChange: (value: string) => void,
    name = (each: string) => each,
  ) => (
    <>
      <span>{label}</span>
      <Dropdown
        label={label}
        value={value}
        options={[...new Set([...usual, value])].map((each) => [each, name(each)])}
        onChange={onChange}
      />
    </>
  );

  return (
    <div class="reading">
      <div class="form">
        {sheet !== undefined && sheets && picker(t('sheet'), sheet, sheets, set('sheet'))}
        {tables &&
          picker(
            t('tableToRead'),
            tables.includes(chosen) ? chosen : '',
            tables,
            (each) => each !== '' && set('table')(each),
            (each) => (each === WHOLE_OBJECT ? t('wholeObject') : each || t('remedy', { option: 'table' })),
          )}
        {format === 'delimited' &&
          picker(
            t('separator'),
            isTyping ? OTHER : delimiter,
            [...DELIMITERS, delimiter, OTHER],
            (each) => {
              setTyping(each === OTHER);
              if (each !== OTHER) set('delimiter')(each);
            },
            (each) => (each === OTHER ? t('otherSeparator') : t('separatorName', { delimiter: each })),
          )}
        {isTyping && (
          <>
            <span />
            <TextField
              onCommitOnly
              label={t('typeSeparator')}
              value={DELIMITERS.includes(delimiter) ? '' : delimiter}
              onChange={(text) => text !== '' && SEPARATOR.test(text) && set('delimiter')(text)}
            />
          </>
        )}
        {format === 'delimited' &&
          picker(
            t('quoting'),
            quotingName(input.quote ?? quote),
            Object.keys(QUOTINGS),
            (each) => set('quote')(QUOTINGS[each as QuotingName]),
            (each) => t(QUOTING_LABELS[each as QuotingName]),
          )}
        {isText &&
          picker(
            t('encoding'),
            encodingName(encoding) ?? encoding,
            [...ENCODING_LABELS.keys()],
            set('encoding'),
            (each) => ENCODING_LABELS.get(each) ?? each,
          )}
        {hasRows && (
          <>
            <span>{t('skipLines')}</span>
            <TextField
              onCommitOnly
              label={t('skipLines')}
              value={String(skip)}
              onChange={(text) => /^\d{1,9}$/.test(text) && set('skip')(Number(text))}
            />
            <Checkbox
              label={t('hasHeader')}
              value={input.header ?? table?.hasHeader ?? false}
              onChange={set('header')}
            />
            <Checkbox
              label={t('setAside')}
              value={setAside}
              onChange={(on) => session.edit({ setAside: on || undefined })}
            />
          </>
        )}
        {format === 'json' && (
          <Checkbox label={t('flatten')} value={input.flatten ?? false} onChange={set('flatten')} />
        )}
      </div>
      {format && (
        <div class="preview" tabIndex={0} role="group" aria-label={t('preview')}>
          {table ? <FirstRows table={table} /> : isText && <FirstLines session={session} input={input} />}
        </div>
      )}
      <div class="row">
        <span class="muted">
          {table?.format && t('tableShape', { format: table.format, columns: table.columns.length, ...table.form })}
        </span>
        <span class="row">
          <Button onPress={() => void session.replace(side)}>{t('replaceInput')}</Button>
          {session.canReveal({ side }) && (
            <Button onPress={() => void session.editor.reveal({ side, line: 1 })}>{t('openFile')}</Button>
          )}
        </span>
      </div>
    </div>
  );
}

/** The tables of an input that could not be read because none of them was chosen. */
function choicesOf({ status: { value: status } }: EditorSession, side: Side): string[] | undefined {
  const remedy = status.kind === 'failed' ? status.problem.remedy : undefined;
  return remedy?.side === side && remedy.option === 'table' ? remedy.choices : undefined;
}

function FirstRows({ table: { columns, firstRows } }: { table: TableInfo }) {
  const shown = columns.slice(0, PREVIEW_COLUMNS);
  return (
    <table>
      <thead>
        <tr>
          {shown.map((name) => (
            <th key={name} class="truncated">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {firstRows.map((row, n) => (
          <tr key={n}>
            {shown.map((name, column) => (
              <td key={name} class="truncated">
                {row[column] ?? <span class="null">NULL</span>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function FirstLines({ session, input }: { session: EditorSession; input: Input }) {
  const [lines, setLines] = useState<string[]>([]);
  // Why a file cannot be read at all is already on screen.
  useEffect(() => void session.editor.firstLines(input).then(setLines, () => setLines([])), [input]);
  return <pre>{lines.join('\n')}</pre>;
}
