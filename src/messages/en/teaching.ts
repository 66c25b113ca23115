/** Present, Predict first, lessons and exported pages. */
export const teaching = {
  present: 'Present',
  stopPresenting: 'Stop presenting',
  lessonNote: 'Lesson note',
  noteAndTry: '{note} {suggestion}',
  notesOutdated: 'The notes are hidden, because they describe the join as it was before you changed it.',
  showNotesAnyway: 'Show them anyway',
  language: 'Language',
  handoutPartial: 'This page holds {count, number} of {of, plural, one {# record} other {# records}}.',

  predict: 'Predict first',
  predictIntro: 'Before each group is reduced, you will be asked how many rows it makes.',
  predictQuestion:
    '{leftCount, number} from {left}, {rightCount, number} from {right}. How many rows will the {type, joinType} join emit?',
  predictHint: 'Rows are counted in whole numbers, such as 0 or 12.',
  predictCheck: 'Check',
  predictShow: 'Show me',
  predictRight: 'Right.',
  predictWrong: 'Not {guess, number}.',
  predictScore: '{right, plain} of {of, plain} right',
  whyPairs:
    'Every record from {left} pairs with every one from {right}: {leftCount, number} × {rightCount, number} = {rows, plural, one {# row} other {# rows}}.',
  whyLeftOnce:
    'However many partners it has, {type, aJoin} emits each record from {left} once: {rows, plural, one {# row} other {# rows}}.',
  whyNothing: 'Both files have this key, and {type, aJoin} keeps only records with no partner: 0 rows.',
  'whyAlone.keyless':
    'A missing key matches nothing, and {type, aJoin} {keeps}: {rows, plural, one {# row} other {# rows}}.',
  'whyAlone.oneSided':
    'Only one file has this key, and {type, aJoin} {keeps}: {rows, plural, one {# row} other {# rows}}.',
  'whyAlone.keepsAll': 'keeps every record without a partner',
  'whyAlone.keepsNone': 'keeps no record without a partner',
  'whyAlone.keepsSide': 'keeps a record without a partner only if it is from {file}',
} as const;
