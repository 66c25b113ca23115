import { describe, expect, test } from 'vitest';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { translate } from '../../src/messages';
import { compareScenes } from '../../webview/scenes/compare';
import { flowScenes, groupScenes } from '../../webview/strategies';
import { framesOf } from '../../webview/timeline/frames';
import { openPanel, USERS_AND_LOGS, viewport } from './support';

function describeSprite({ id, kind, x, y, classes, pill, keyText, text }) {
  const words = [pill ? `[${keyText}]` : '', text && `"${text}"`, classes.replace(/\b(current|active)\b/g, '').trim()];
  return [`${kind} ${id} @${Math.round(x)},${Math.round(y)}`, ...words].filter(Boolean).join(' ');
}

/** Each step's sentence, and what has appeared or changed by the time it rests. */
function storyboard(story, scenes) {
  const frameAt = framesOf(story, scenes(story.cast, viewport));
  let before = new Set();
  const steps = story.steps.map((step, time) => {
    const shown = frameAt(time).sprites.filter(
      ({ kind, id }) => kind !== 'box' && (kind !== 'link' || /^(strike|pair)/.test(id)),
    );
    const now = new Set(shown.map(describeSprite));
    const changes = [...now].filter((line) => !before.has(line));
    before = now;
    return [`${time}. ${translate(step.caption)}`, ...changes.map((line) => `     ${line}`)].join('\n');
  });
  return `${steps.join('\n')}\n`;
}

describe.each(JOIN_TYPES)('the key frames of the %s join', (type) => {
  test.each([
    ['flow', flowScenes],
    ['groups', groupScenes],
  ])('in %s', async (view, scenes) => {
    const { panel } = await openPanel(USERS_AND_LOGS, { type, reducers: 2 });
    await expect(storyboard(panel.story.value, scenes)).toMatchFileSnapshot(`keyFrames/${view}-${type}.txt`);
  });
});

test('the key frames of the comparison', async () => {
  const { panel, idle } = await openPanel(USERS_AND_LOGS, { reducers: 2 });
  panel.openTab('compare');
  await idle();
  const board = storyboard(panel.story.value, (cast, size) => compareScenes(cast, size, 'inner'));
  await expect(board).toMatchFileSnapshot('keyFrames/compare.txt');
});
