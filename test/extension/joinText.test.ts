import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedFields, keepExploring, withChanges } from '../../src/extension/savedJoin/joinText';
import { parseSavedJoin } from '../../src/join/saved/savedJoin';

const TEXT = `{
\t"version": 1,
\t"left": { "path": "a.csv", "skip": 1 },
\t"right": { "path": "b.csv" },
\t"on": [{ "left": "id", "right": "id" }],
\t"type": "left",
\t"notes": [{ "phase": "start", "text": "left" }]
}
`;
const JOIN = parseSavedJoin(TEXT, 'j');
const edited = (change) => withChanges(TEXT, changedFields(JOIN, { ...JOIN, ...change }));

test('only what changed is rewritten', () => {
  expect(edited({ keepKeys: undefined })).toBe(TEXT);
  expect(edited({ type: 'full' })).toBe(TEXT.replace('"type": "left"', '"type": "full"'));
  expect(edited({ left: { skip: 1, path: 'c.csv' } })).toBe(TEXT.replace('a.csv', 'c.csv'));
  expect(edited({ reducers: 2 })).toContain('\n\t"reducers": 2');
  expect(edited({ reducers: 2 })).toContain('\t"notes": [{ "phase": "start", "text": "left" }]');
});

test('any change reads back as it was made', () => {
  const input = fc.record(
    { path: fc.string({ minLength: 1 }), header: fc.boolean(), skip: fc.nat() },
    { requiredKeys: ['path'] },
  );
  const on = fc.array(fc.record({ left: fc.string(), right: fc.string() }));
  const change = fc.record(
    { left: input, right: input, on, nulls: fc.array(fc.string()), indicator: fc.boolean() },
    { requiredKeys: [] },
  );
  const property = fc.property(
    change,
    (made) => void expect(parseSavedJoin(edited(made), 'j')).toEqual({ ...JOIN, ...made }),
  );
  fc.assert(property, { seed: 1 });
});

test('an edit to a note keeps what the user is trying, and an edit to that very field replaces it', () => {
  const trying = { saved: JOIN, join: { ...JOIN, type: 'anti', reducers: 4 } };
  const notes = [{ phase: 'start', text: 'new' }];
  const afterNote = keepExploring(trying, { ...JOIN, notes });
  expect(afterNote.join).toEqual({ ...trying.join, notes });
  expect(keepExploring(afterNote, { ...JOIN, notes, type: 'full' }).join).toMatchObject({ type: 'full', reducers: 4 });
});
