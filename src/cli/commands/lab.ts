import type { Command } from 'commander';
import type { CheckOptions } from '../lab/check';
import type { HandOutOptions } from '../lab/handOut';

export function addLabCommands(program: Command, signal: AbortSignal): void {
  program
    .command('check')
    .description('mark students’ answers against a saved join; exits 1 unless all are right')
    .argument('<file.join.json>')
    .argument('<answers...>', 'modules with map and reduce, outputs of any program, or folders of either')
    .option('-o, --output <file>', 'write the marks as .csv or .tsv')
    .option('--force', 'replace an existing file')
    .action(async (file: string, answers: string[], options: CheckOptions) => {
      const { check } = await import('../lab/check');
      await check(file, answers, options, signal);
    });

  program
    .command('lab')
    .description('print the file that a student starts from, or write the lab as a page')
    .argument('<file.join.json>')
    .option('--html <file>', 'write one offline page in which an answer is typed and marked')
    .option('--force', 'replace an existing file')
    .action(async (file: string, options: HandOutOptions) => {
      const { handOut } = await import('../lab/handOut');
      await handOut(file, options, signal);
    });
}
