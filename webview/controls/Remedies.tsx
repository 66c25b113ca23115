import { folderName } from '../../src/join/inputs/address';
import type { Place, Problem, Remedy } from '../../src/join/problem';
import { needsValue } from '../../src/join/remedy';
import { settingFor } from '../../src/join/settings';
import type { InputRecord } from '../../src/join/run/run';
import { t } from '../../src/messages';
import { usePanel } from '../state/panel';
import type { EditorSession } from '../state/session';
import { Popover } from './Popover';
import { ReadingForm } from './ReadingOptions';
import { Button } from './toolkit';

export const remediesOf = ({ remedy, alternative }: Problem): Remedy[] =>
  [remedy, alternative].filter((each) => each !== undefined);

/** One click applies it. Where only the user knows the value, the click opens the file's options. */
export function RemedyButton({
  session,
  remedy,
  primary,
}: {
  session: EditorSession;
  remedy: Remedy;
  primary?: boolean;
}) {
  const label = t('remedy', remedy);
  if (!needsValue(remedy))
    return (
      <Button primary={primary} onPress={() => session.apply(remedy)}>
        {label}
      </Button>
    );
  return (
    <Popover
      label={label}
      trigger={(toggle) => (
        <Button primary={primary} onPress={toggle}>
          {label}
        </Button>
      )}
    >
      {() => <ReadingForm session={session} side={remedy.side} />}
    </Popover>
  );
}

/** Leads to the place in VS Code where a problem is mended, if there is one. */
export function MendButton({ session: { editor }, problem }: { session: EditorSession; problem: Problem }) {
  const setting = settingFor(problem);
  if (setting)
    return <Button onPress={() => void editor.openSetting(setting)}>{t('changeSetting', { setting })}</Button>;
  return problem.message.id === 'needsTrust' ? (
    <Button primary onPress={() => void editor.manageTrust()}>
      {t('manageTrust')}
    </Button>
  ) : undefined;
}

/** `file:line`, as a link where the editor can show that line. */
export function PlaceLink({ place, file }: { place: Place | (InputRecord & { line: number }); file: string }) {
  const { editing } = usePanel();
  const text = `${place.part ? `${folderName(file)}/${place.part}` : file}:${place.line}`;
  if (!editing?.canReveal(place)) return <span class="truncated">{text}</span>;
  return (
    <button class="link truncated" onClick={() => void editing.editor.reveal(place)}>
      {text}
    </button>
  );
}
