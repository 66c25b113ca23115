import { isNumeric, TEXT, type ColumnType } from '../../join/columns/columnTypes';
import type { OutputFormat } from '../../join/inputs/formats';
import { fitsInSheet } from '../formats/xlsx/storedValue';
import { spellerOf } from './spelling';
import { BOOLEAN, DOUBLE, looksLikeNumber, momentType, TypeSurvey } from './typeSurvey';

/** Sees every value of a column, and then names a type that holds them all. One that does not fit makes it text. */
export interface Trial {
  see(text: string): void;
  verdict(): ColumnType;
}

/** The first of these types that the values and the format allow. */
export function declaredTrial(types: ColumnType[], format: OutputFormat): Trial {
  const distinct = new Map(types.map((type) => [JSON.stringify(type), type]));
  let standing = [...distinct.values()].map((type) => {
    const spell = spellerOf(type);
    const holds = (text: string) => spell(text) !== undefined && (format !== 'xlsx' || fitsInSheet(text, type));
    return { type, holds };
  });
  return {
    see(text) {
      if (!standing.every(({ holds }) => holds(text))) standing = standing.filter(({ holds }) => holds(text));
    },
    verdict: () => standing[0]?.type ?? TEXT,
  };
}

/** For delimited text: a type under which every value would look as it does now. */
export function inferredTrial(format: OutputFormat): Trial {
  const survey = new TypeSurvey();
  const boolean = format === 'xlsx' ? /^(TRUE|FALSE)$/ : /^(true|false|True|False|TRUE|FALSE)$/;
  let isText = false;
  return {
    see(text) {
      if (isText) return;
      const type = looksLikeNumber(text) ? DOUBLE : boolean.test(text) ? BOOLEAN : momentType(text);
      isText = type === TEXT || (format === 'xlsx' && !fitsInSheet(text, type));
      if (type === DOUBLE) survey.addNumber(Buffer.from(text));
      else survey.add(type);
    },
    verdict() {
      const type = survey.type();
      // JSON has no dates, so theirs is the spelling to keep.
      const isKept = format === 'xlsx' || format === 'parquet' || isNumeric(type) || type === BOOLEAN;
      return isText || type.kind === 'untyped' || !isKept ? TEXT : type;
    },
  };
}
