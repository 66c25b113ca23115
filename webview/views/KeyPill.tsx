import type { Group, RunSummary } from '../../src/join/run/run';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import { colourOf, labelOf } from '../timeline/cast';

export function KeyPill({ summary, group }: { summary: RunSummary; group: Pick<Group, 'key' | 'index'> }) {
  const label = shorten(labelOf(summary, group.key) ?? t('noKey'), 400);
  return (
    <span class={`key-pill truncated ${colourOf(summary, group)}`} title={label}>
      {label}
    </span>
  );
}
