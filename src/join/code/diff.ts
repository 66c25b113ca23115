import { t } from '../../messages';
import { indented, marked, type Code } from './lines';

/** The reducer of a diff, in which a key has at most one record of each side. */
export const diffReducer = (buffering: Code): Code => [
  marked('receive', t('pseudoReduce')),
  indented(
    buffering,
    marked('keyless', t('pseudoIfMatched')),
    indented(
      marked('compare', t('pseudoVersions'), t('pseudoIfDiffer')),
      indented(marked('matched', t('pseudoEmit', { row: '"before", l' }), t('pseudoEmit', { row: '"after", r' }))),
    ),
    t('pseudoElse'),
    indented(
      marked('leftAlone', t('pseudoEmitEach', { side: 'left', record: 'l', row: '"removed", l' })),
      marked('rightAlone', t('pseudoEmitEach', { side: 'right', record: 'r', row: '"added", r' })),
    ),
  ),
];
