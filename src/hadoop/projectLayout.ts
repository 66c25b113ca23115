import path from 'node:path';
import { SIDES } from '../join/sides';

/** Where an exported project keeps things. Inputs and steps count from 0. */
export class ProjectLayout {
  /** Under the user's home in HDFS, so that the project's commands suit any cluster. */
  readonly hdfsFolder: string;

  constructor(
    folder: string,
    private readonly steps: number,
  ) {
    const name = path.basename(folder).replace(/[^\w.-]+/g, '-');
    this.hdfsFolder = name.replace(/^[-_.]+|-$/g, '') || 'cogroup';
  }

  data(input: number): string {
    return `data/${inputName(input)}`;
  }

  inputInHdfs(input: number): string {
    return `${this.hdfsFolder}/${inputName(input)}`;
  }

  settings(step: number): string {
    return this.steps === 1 ? 'join.properties' : `step-${step + 1}.properties`;
  }

  result(step: number): string {
    return `${this.hdfsFolder}/${step === this.steps - 1 ? 'result' : `step-${step + 1}`}`;
  }
}

const inputName = (input: number): string => SIDES[input] ?? `input-${input + 1}`;
