import { useLayoutEffect, useRef } from 'preact/hooks';
import { pseudocode, type CodeLine } from '../../src/join/pseudocode';
import { sqlFor } from '../../src/join/sql';
import { textbookJava } from '../../src/join/textbookJava';
import { t } from '../../src/messages';
import { Tabs } from '../controls/Tabs';
import { IconButton } from '../controls/toolkit';
import { usePanel, type Shown } from '../state/panel';
import { PROLOGUE, type Step } from '../timeline/story';

export function CodePane({ shown: { summary, join }, step }: { shown: Shown; step: Step }) {
  const { view, host } = usePanel();
  const code = useRef<HTMLPreElement>(null);
  const tab = view.code.value;
  const lines = {
    pseudocode: () => pseudocode(summary, join.type, summary.reducers),
    java: () => textbookJava(summary, join.type),
    sql: () =>
      sqlFor(summary, join)
        .split('\n')
        .map((text): CodeLine => [text]),
  }[tab]();
  const copy = (): void => void host.copyText(lines.map(([text]) => text).join('\n'));

  useLayoutEffect(() => {
    const pane = code.current!;
    const lit = pane.querySelector<HTMLElement>('[aria-current=true]');
    if (lit) pane.scrollTop = lit.offsetTop - pane.clientHeight / 2;
  }, [step, tab]);

  return (
    <section class="card code-pane">
      <div class="row">
        <Tabs
          label={t('code')}
          panel="code"
          tabs={[
            ['pseudocode', t('pseudocode')],
            ['java', 'Java'],
            ['sql', 'SQL'],
          ]}
          chosen={tab}
          onChoose={(chosen) => (view.code.value = chosen)}
        />
        {tab !== 'pseudocode' && (
          <IconButton icon="copy" label={t(tab === 'sql' ? 'copySql' : 'copyJava')} onPress={copy} />
        )}
      </div>
      <pre id="code" class={tab} role="tabpanel" aria-label={t('code')} tabIndex={0} ref={code}>
        {lines.map(([text, mark], line) => (
          <div
            key={line}
            class={/^\s*(--|\/\/)/.test(text) ? 'muted' : ''}
            aria-current={mark !== undefined && step.code.includes(mark)}
          >
            {text}
          </div>
        ))}
      </pre>
    </section>
  );
}

/** Hadoop's counters, as they stand at this step. */
export function Counters({ shown: { summary }, step }: { shown: Shown; step: Step }) {
  const records = summary.sides.left.records + summary.sides.right.records;
  const isBefore = (beat: (typeof PROLOGUE)[number]): boolean =>
    PROLOGUE.slice(0, PROLOGUE.indexOf(beat)).some((earlier) => earlier === step.beat);
  const counters = [
    ['mapInputRecords', isBefore('read') ? 0 : records],
    ['mapOutputRecords', isBefore('tag') ? 0 : records],
    ['reduceInputGroups', step.beat === 'end' ? summary.groups : (step.group?.index ?? -1) + 1],
    ['reduceOutputRecords', step.rowsWritten],
  ] as const;
  return (
    <section class="card counters" aria-label={t('counters')}>
      <dl>
        {counters.map(([name, count]) => (
          <div key={name}>
            <dt class="muted">{t(name)}</dt>
            <dd>{t('number', { count })}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
