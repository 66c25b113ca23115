import add from '@vscode/codicons/src/icons/add.svg';
import swap from '@vscode/codicons/src/icons/arrow-swap.svg';
import check from '@vscode/codicons/src/icons/check.svg';
import down from '@vscode/codicons/src/icons/chevron-down.svg';
import back from '@vscode/codicons/src/icons/chevron-left.svg';
import forward from '@vscode/codicons/src/icons/chevron-right.svg';
import up from '@vscode/codicons/src/icons/chevron-up.svg';
import close from '@vscode/codicons/src/icons/close.svg';
import combine from '@vscode/codicons/src/icons/combine.svg';
import copy from '@vscode/codicons/src/icons/copy.svg';
import next from '@vscode/codicons/src/icons/debug-continue.svg';
import pause from '@vscode/codicons/src/icons/debug-pause.svg';
import previous from '@vscode/codicons/src/icons/debug-reverse-continue.svg';
import more from '@vscode/codicons/src/icons/ellipsis.svg';
import error from '@vscode/codicons/src/icons/error.svg';
import eye from '@vscode/codicons/src/icons/eye.svg';
import info from '@vscode/codicons/src/icons/info.svg';
import key from '@vscode/codicons/src/icons/key.svg';
import lightbulb from '@vscode/codicons/src/icons/lightbulb.svg';
import lesson from '@vscode/codicons/src/icons/mortar-board.svg';
import pass from '@vscode/codicons/src/icons/pass.svg';
import settings from '@vscode/codicons/src/icons/settings.svg';
import play from '@vscode/codicons/src/icons/play.svg';
import table from '@vscode/codicons/src/icons/insert.svg';
import warning from '@vscode/codicons/src/icons/warning.svg';

const ICONS = {
  add,
  back,
  check,
  close,
  combine,
  copy,
  down,
  error,
  eye,
  forward,
  info,
  key,
  lesson,
  lightbulb,
  more,
  next,
  pass,
  pause,
  play,
  previous,
  settings,
  swap,
  table,
  up,
  warning,
};

export type IconName = keyof typeof ICONS;

/** Codicons as bundled markup, so that the page needs no font and its policy allows none. */
export function Icon({ name }: { name: IconName }) {
  return <span class={`icon icon-${name}`} aria-hidden="true" dangerouslySetInnerHTML={{ __html: ICONS[name] }} />;
}
