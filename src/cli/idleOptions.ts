// Options that a command would otherwise pass over in silence.
import { stepsOf } from '../join/chain';
import { readingArguments } from '../join/command/arguments';
import { inputsOf, type Input, type Join } from '../join/description';
import type { TableFormat } from '../join/inputs/formats';
import { JoinError } from '../join/problem';
import { message, t } from '../messages';
import type { Table } from '../tables/table';
import { warn } from './terminal';

const STRATEGY_OPTIONS = [
  { field: 'bloomBits', option: '--bloom-bits', strategy: 'bloom' },
  { field: 'salt', option: '--salt', strategy: 'salted' },
] as const;

export function refuseIdleStrategyOptions(join: Join): void {
  for (const { field, option, strategy } of STRATEGY_OPTIONS) {
    if (join[field] !== undefined && !stepsOf(join).some((step) => step.strategy === strategy))
      throw new JoinError(message('cliNeedsStrategy', { option, strategy }), { usage: true });
  }
}

/** For the local engine. On Hadoop the reducers follow the inputs' size. */
export function warnOfIdleSalting(join: Join): void {
  if (join.reducers === 1 && stepsOf(join).some(({ strategy }) => strategy === 'salted'))
    warn(t('cliWarning', { text: t('cliNothingToSalt') }));
}

/** The formats that heed each option. A table that cannot be chosen is refused when the input is opened. */
const HEEDED_BY = {
  header: ['delimited', 'xlsx'],
  delimiter: ['delimited'],
  quote: ['delimited'],
  encoding: ['delimited', 'json'],
  skip: ['delimited', 'xlsx'],
  sheet: ['xlsx'],
  flatten: ['json'],
} satisfies Partial<Record<keyof Input, TableFormat[]>>;

/** They are not refused, since inputs in a row share their options whatever their formats. */
export function warnOfIdleReadingOptions(join: Join, tables: Table[]): void {
  for (const [n, input] of inputsOf(join).entries()) {
    const { name: file, format, hasHeader } = tables[n]!.info;
    for (const [field, formats] of Object.entries(HEEDED_BY) as [keyof Input, unknown[]][]) {
      if (formats.includes(format) || (field === 'header' && input.header === hasHeader)) continue;
      const [option] = readingArguments(n === 0 ? 'left' : 'right', { [field]: input[field] });
      if (option) warn(t('cliWarning', { text: t('cliOptionIsIdle', { option, file }) }));
    }
  }
}
