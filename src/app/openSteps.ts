import { inStep, stepsOf } from '../join/chain';
import type { KeyedTables } from '../join/columns/columns';
import type { Job, Step } from '../join/description';
import { resultSchema } from '../join/columns/origins';
import type { TableInfo } from '../join/inputs/preview';
import { JoinError } from '../join/problem';
import type { Both } from '../join/sides';
import { message } from '../messages';
import { keyTables } from '../tables/keyTables';
import type { Table } from '../tables/table';

/** A step whose inputs are open. Its left table is known by its columns, though no step has run. */
export class OpenStep {
  private constructor(
    /** All that the chain has, those of later steps too. */
    private readonly all: Table[],
    readonly index: number,
    private readonly left: Pick<Table, 'info' | 'keyProblem'>,
  ) {}

  static first(inputs: Table[]): OpenStep {
    return new OpenStep(inputs, 0, inputs[0]!);
  }

  /** The job's own step. Those before it must have their keys. */
  static async last(job: Job, inputs: Table[]): Promise<OpenStep> {
    let open = OpenStep.first(inputs);
    for (const step of job.left.step ? stepsOf(job.left.step) : []) {
      open = await inStep(job, open.index, async () => open.next(step));
    }
    return open;
  }

  /** The inputs behind the left table. */
  get earlier(): Table[] {
    return this.all.slice(0, this.index + 1);
  }

  get right(): Table {
    return this.all[this.index + 1]!;
  }

  get tables(): Both<TableInfo> {
    return { left: this.left.info, right: this.right.info };
  }

  keyed({ on }: Pick<Job, 'on'>): KeyedTables & { tables: Both<TableInfo> } {
    return keyTables({ left: this.left, right: this.right }, on);
  }

  next(step: Step): OpenStep {
    if (step.on.length === 0) throw new JoinError(message('stepHasNoKey'));
    const { left, right } = this.tables;
    const schema = resultSchema(this.keyed(step), step);
    const size = { bytes: left.bytes + right.bytes, isSizeUnknown: left.isSizeUnknown ?? right.isSizeUnknown };
    return new OpenStep(this.all, this.index + 1, { info: { ...schema, ...size, form: {}, firstRows: [] } });
  }
}
