import { Option, type Command, type OptionValues } from 'commander';
import { QUOTINGS, type QuotingName } from '../../join/command/arguments';
import type { Input } from '../../join/description';
import type { Side } from '../../join/sides';
import * as parse from './arguments';

export function addReadingOptions(command: Command, side: Side): void {
  command
    .optionsGroup(`Reading the ${side} file (detected unless given):`)
    .option(`--${side}-header`, 'it has a header')
    .option(`--no-${side}-header`, 'it has none')
    .option(`--${side}-delimiter <text>`, 'any text, tab, space (for runs of them) or none', parse.inputDelimiter)
    .addOption(new Option(`--${side}-quote <style>`, 'how cells are quoted').choices(Object.keys(QUOTINGS)))
    .option(`--${side}-encoding <name>`, 'such as gbk or windows-1252')
    .option(`--${side}-skip <n>`, 'lines to pass over at the top', parse.wholeNumber(0))
    .option(`--${side}-sheet <name>`, 'a workbook’s sheet, by name or position')
    .option(`--${side}-table <name>`, 'one of several: a table in SQLite, an array in JSON, or a file in a zip')
    .option(`--${side}-flatten`, 'make a column of every field of JSON’s nested objects');
}

export function inputFrom(side: Side, path: string, options: OptionValues): Input {
  const quote = options[`${side}Quote`] as QuotingName | undefined;
  return {
    path,
    header: options[`${side}Header`] as Input['header'],
    delimiter: options[`${side}Delimiter`] as Input['delimiter'],
    quote: quote && QUOTINGS[quote],
    encoding: options[`${side}Encoding`] as Input['encoding'],
    skip: options[`${side}Skip`] as Input['skip'],
    sheet: options[`${side}Sheet`] as Input['sheet'],
    table: options[`${side}Table`] as Input['table'],
    flatten: options[`${side}Flatten`] as Input['flatten'],
  };
}
