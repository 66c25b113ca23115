import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { textbookJava } from '../../src/join/code/java';
import { linesOf, textOf } from '../../src/join/code/lines';
import { pseudocode } from '../../src/join/code/pseudocode';
import { sqlFor } from '../../src/join/code/sql';
import { t } from '../../src/messages';
import { Tabs } from '../controls/Tabs';
import { IconButton } from '../controls/toolkit';
import { usePanel, type Shown } from '../state/panel';
import type { Step } from '../timeline/story';

const WRITERS = {
  pseudocode,
  java: textbookJava,
  sql: ({ summary, join }: Pick<Shown, 'summary' | 'join'>) => linesOf(sqlFor(summary, join).split('\n')),
};

/** Where a long line of Java may wrap, besides at a space. */
const BEFORE_CALL = /(?=\.\w+\()/;

/** Centres the first stretch of lit lines, unless it is in view already. */
function showLitLines(pane: HTMLElement): void {
  const first = pane.querySelector<HTMLElement>('[aria-current=true]');
  if (!first) return;
  let last = first;
  while (last.nextElementSibling?.ariaCurrent === 'true') last = last.nextElementSibling as HTMLElement;
  const [top, bottom] = [first.offsetTop, last.offsetTop + last.offsetHeight];
  if (top >= pane.scrollTop && bottom <= pane.scrollTop + pane.clientHeight) return;
  pane.scrollTop = Math.min(top, (top + bottom - pane.clientHeight) / 2);
}

export function CodePane({ shown: { summary, join }, step }: { shown: Shown; step: Step }) {
  const { view, host } = usePanel();
  const code = useRef<HTMLPreElement>(null);
  // The Java is a job for Hadoop, which joins only on equal keys and runs no diff.
  const hasJava = !summary.comparisons && !summary.changes;
  const tab = view.code.value === 'java' && !hasJava ? 'pseudocode' : view.code.value;
  const lines = useMemo(() => WRITERS[tab]({ summary, join }), [tab, summary, join]);
  const copy = (): void => void host.copyText(`${textOf(lines)}\n`);

  useLayoutEffect(() => {
    const pane = code.current!;
    const following = new ResizeObserver(() => showLitLines(pane));
    following.observe(pane);
    showLitLines(pane);
    return () => following.disconnect();
  }, [step, lines]);

  return (
    <section class="card code-pane">
      <div class="row">
        <Tabs
          label={t('code')}
          panel="code"
          tabs={[
            ['pseudocode', t('pseudocode')],
            ...(hasJava ? [['java', 'Java'] as [typeof tab, string]] : []),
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
        {lines.map(({ text, depth, mark }, line) => (
          <div
            key={line}
            class={/^\s*(--|\/\/)/.test(text) ? 'muted' : ''}
            style={{ '--depth': depth }}
            aria-current={mark !== undefined && step.code.includes(mark)}
          >
            {'  '.repeat(depth)}
            {text.split(BEFORE_CALL).map((piece, n) => [n > 0 && <wbr key={n} />, piece])}
          </div>
        ))}
      </pre>
    </section>
  );
}
