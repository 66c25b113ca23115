import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatSavedJoin, parseSavedJoin } from '../../src/join/saved/savedJoin';

test('a join with every field, as Cogroup 0.1.0 saved it, opens whole and is saved unchanged', () => {
  const text = readFileSync(new URL('fixtures/version-1.join.json', import.meta.url), 'utf8');
  const join = parseSavedJoin(text, 'version-1.join.json');
  expect({ version: 1, ...join }).toEqual(JSON.parse(text));
  expect(formatSavedJoin(join)).toBe(text);
});
