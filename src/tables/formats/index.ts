import type { FileFormat } from '../../join/inputs/formats';
import { delimited } from './delimited';
import type { Format } from './format';
import { json } from './json';
import { parquet } from './parquet';
import { xlsx } from './xlsx';

export const FORMATS: Record<FileFormat, Format> = { delimited, json, xlsx, parquet };
