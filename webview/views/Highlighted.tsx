import { splitAtHit } from '../../src/join/run/search';

const onOneLine = (text: string): string => text.replace(/\r\n?|\n/g, '↵');

/** A cell on one line, with the first hit of a search marked. */
export function Highlighted({ text, wanted }: { text: string; wanted: string }) {
  const parts = splitAtHit(text, wanted)?.map(onOneLine);
  if (!parts) return <>{onOneLine(text)}</>;
  return (
    <>
      {parts[0]}
      <mark>{parts[1]}</mark>
      {parts[2]}
    </>
  );
}
