export const chains = {
  tooManyInputs: 'A join takes up to {limit, number} tables.',
  inStep: 'Step {step, plain}, which adds {input, short}: {text}',
  stepHasNoKey: 'Choose its key first.',
  ambiguousColumn: '{column, quoted} fits more than one column. Say which: {meanings, either}.',
  unknownChoice:
    'No input has a column {column, quoted}. Name a column as INPUT.COLUMN. The inputs are: {inputs, names}.',
  columnLeftOut:
    'The column {column, quoted} of {file} is not in the result, because a semi or anti join keeps none of that table’s columns.',
  fanOut:
    'Some rows have several partners in {file}, so this step turns {before, plural, one {# row} other {# rows}} into {after, number}, with {repeated, plural, one {# copy} other {# copies}}. A sum over the earlier columns now counts those rows more than once.',
  addTable: 'Add a table',
  pickAddition: 'Join the result with which table?',
  removeTable: 'Take {file} out of the join',
  chainSteps: 'Steps',
  resultSoFar: 'Result of step {step, plain}',
  goToStep: 'Go to step {step, plain}',
  stepType: '{type, joinType}',
  stepRows: '{before, number} → {after, plural, one {# row} other {# rows}}',
  stepMatched: '{count, number} matched',
  stepLost: '−{count, number} lost',
  stepRepeated: '+{count, number} repeated',
  stepAdded: '+{count, number} added',
  stepNotRun: 'Not run yet',
  stepNeedsKey: 'Needs a key',
  stepFailed: 'Stopped',
} as const;
