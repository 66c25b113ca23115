// Loading Intl would add a fifth to the time of a small join.
export const digits = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** Keeps the user's text from swamping a sentence. */
export function shorten(text: string, length = 60): string {
  const characters = [...text.slice(0, 2 * length + 2).replace(/\s+/g, ' ')];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function listSome(items: string[], most = 60): string {
  return [...items.slice(0, most).map((item) => shorten(item)), ...(items.length > most ? ['…'] : [])].join(', ');
}

export function megabytesOf({ bytes, totalBytes }: { bytes?: number; totalBytes?: number }): string {
  if (bytes === undefined || totalBytes === undefined) return '';
  return `${digits(Math.round(bytes / 1e6))} / ${digits(Math.round(totalBytes / 1e6))} MB`;
}

export interface InFile {
  file: string;
}

export interface AtLine extends InFile {
  line: number;
}
