/** Formats that would be misread as delimited text, or that delimited text would be mistaken for. */
export const isOtherFormat = (file: string): boolean => /\.(json|jsonl|ndjson|xlsx?|ods|parquet|gz|zip)$/i.test(file);

export const delimiterFor = (file: string): string => (/\.(tsv|tab)$/i.test(file) ? '\t' : ',');
