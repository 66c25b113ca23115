import { TEXT, type ColumnType } from '../../../join/columns/columnTypes';
import type { Cell } from '../../../join/keys/keys';
import { MIB } from '../../../join/limits';
import { sampleRows } from '../../shape/sample';
import { BOOLEAN, TypeSurvey } from '../../typing/typeSurvey';
import { dotted, type Reach } from './nested';
import { RecordScanner } from './recordScanner';
import { cellAt, kindOf, OPEN_OBJECT } from './tokens';

const SAMPLE_BYTES = 16 * MIB;
const NESTED: ColumnType = { kind: 'json' };

interface ColumnSurvey {
  types: TypeSurvey;
  hasText: boolean;
  /** Other than objects and nulls. */
  hasValue: boolean;
  lastRecord: number;
}

/** A survey as plain data, which can pass between threads. */
export interface SurveyNotes {
  names: string[];
  columns: ColumnSurvey[];
  records: number;
  sample: Cell[][];
}

/** What one pass over every record tells of a table. */
export class TableSurvey {
  readonly scanner: RecordScanner;
  /** A hole is a NULL. */
  readonly sample: Cell[][] = [];
  records = 0;
  private sampleBytes = 0;
  private readonly columns: ColumnSurvey[] = [];

  constructor(
    reach: Reach,
    private readonly takesSample = true,
  ) {
    this.scanner = new RecordScanner(reach);
  }

  get notes(): SurveyNotes {
    return { names: this.scanner.names, columns: this.columns, records: this.records, sample: this.sample };
  }

  /** Values of several kinds can still go back into JSON as they came, unless some are strings. */
  get types(): ColumnType[] {
    return this.columns.map(({ types, hasText }) => {
      const type = types.type();
      return hasText ? TEXT : type.kind === 'text' ? NESTED : type;
    });
  }

  holdsValue(field: number): boolean {
    return this.columns[field]?.hasValue ?? false;
  }

  /** Takes in the record that was scanned last. Returns the name of a field that it has twice, if any. */
  addRecord(bytes: Buffer): string | undefined {
    const { count, columns, starts, ends, names } = this.scanner;
    const record = this.records++;
    for (let field = 0; field < count; field++) {
      const column = this.column(columns[field]!);
      if (column.lastRecord === record) return dotted(names[columns[field]!]!);
      column.lastRecord = record;
      const kind = kindOf(bytes[starts[field]!]!);
      column.hasValue ||= kind !== 'null' && bytes[starts[field]!] !== OPEN_OBJECT;
      if (kind === 'string') column.hasText = true;
      else if (kind === 'number') column.types.addNumber(bytes, starts[field], ends[field]);
      else if (kind !== 'null') column.types.add(kind === 'boolean' ? BOOLEAN : NESTED);
    }
    const isSampled = this.takesSample && record === this.sample.length && record < sampleRows(names.length);
    if (isSampled && this.sampleBytes < SAMPLE_BYTES) {
      const cells: Cell[] = [];
      for (let field = 0; field < count; field++) cells[columns[field]!] = cellAt(bytes, starts[field]!, ends[field]!);
      this.sample.push(cells);
      if (count > 0) this.sampleBytes += ends[count - 1]! - starts[0]!;
    }
    return undefined;
  }

  /** Takes in the survey of the records that come next. */
  merge({ names, columns, records, sample }: SurveyNotes): void {
    if (this.records === 0) this.sample.push(...sample);
    this.records += records;
    columns.forEach(({ types, hasText, hasValue }, at) => {
      const column = this.column(this.scanner.columnOf(names[at]!));
      column.types.merge(types);
      column.hasText ||= hasText;
      column.hasValue ||= hasValue;
    });
  }

  private column(index: number): ColumnSurvey {
    return (this.columns[index] ??= { types: new TypeSurvey(), hasText: false, hasValue: false, lastRecord: -1 });
  }
}
