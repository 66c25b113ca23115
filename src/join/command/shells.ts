export type Shell = 'posix' | 'powershell' | 'cmd';

/**
 * cmd.exe reads the line twice, the second time in npm's .cmd shim, and then Node splits it.
 * A doubled quote keeps cmd.exe inside the quotes both times. `%` acts even there, so it stands outside, after a caret.
 */
function quoteForCmd(argument: string): string {
  if (/^[\w./:\\-]+$/.test(argument)) return argument;
  const quote = (text: string): string => `"${text.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '""')}"`;
  return argument === '' ? '""' : argument.replace(/%|[^%]+/g, (text) => (text === '%' ? '^%' : quote(text)));
}

const QUOTE: Record<Shell, (argument: string) => string> = {
  posix: (argument) => (/^[\w./:,-][\w./:=,-]*$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`),
  // PowerShell reads bare words such as 007, 1kb and a,b as values, and curly quotes as quotes.
  powershell: (argument) =>
    /^(--)?[a-z][\w-]*$/i.test(argument) ? argument : `'${argument.replace(/['‘’‚‛]/g, '$&$&')}'`,
  cmd: quoteForCmd,
};

export const quoteArgument = (argument: string, shell: Shell): string => QUOTE[shell](argument);
