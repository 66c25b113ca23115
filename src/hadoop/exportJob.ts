import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { isInDatabase } from '../join/inputs/databaseAddress';
import { inputsOf } from '../join/description';
import { keyingOf } from '../join/keys/keying';
import { writeNewFolder, type Piece } from '../tables/output/outputFile';
import { HANDED_ON, keyedInputs, type HadoopChain } from './chain';
import { handedOn, sampledInput, Staging } from './jobInputs';
import { jobSettings, type JobInput } from './jobSettings';
import { filesUnder } from './programs';
import { ProjectLayout } from './projectLayout';
import { projectReadme } from './projectReadme';

export interface JobExport extends HadoopChain {
  /** The folder of the job's Java sources. */
  javaSources: string;
  delimiter?: string;
}

/** Writes the job as a Maven project. It needs neither Hadoop nor Java here. */
export function exportJob(job: JobExport, folder: string): Promise<void> {
  const paths = inputsOf(job.join).map((input) => input.path);
  return writeNewFolder(folder, paths, projectFiles(job, new ProjectLayout(folder, job.steps.length)));
}

async function* projectFiles(job: JobExport, layout: ProjectLayout): AsyncGenerator<Piece> {
  const { join, steps, javaSources, delimiter = ',' } = job;
  const inputs: JobInput[] = [];
  for (const [n, input] of keyedInputs(job).entries()) {
    const address = inputsOf(join)[n]!.path;
    if (input.table.info.isInPlace) inputs.push(sampledInput(input, address));
    // A table is left on its server, to be imported when the job is run.
    else if (isInDatabase(address)) inputs.push(sampledInput(input, layout.inputInHdfs(n)));
    else {
      const staging = new Staging(input);
      for await (const [name, content] of staging.pieces()) yield [path.join(layout.data(n), name), content];
      inputs.push(staging.finish(layout.inputInHdfs(n)));
    }
  }

  for (const [index, step] of steps.entries()) {
    // No step has run, so there is no sample of its result.
    const soFar = { table: { info: step.tables.left, sample: [] }, key: keyingOf(step, step.join).left };
    const left = index === 0 ? inputs[0]! : handedOn(soFar, layout.result(index - 1), inputs.slice(0, index + 1));
    const form = index === steps.length - 1 ? { delimiter } : HANDED_ON;
    yield [layout.settings(index), jobSettings({ ...step, ...form, inputs: { left, right: inputs[index + 1]! } })];
  }
  yield ['README.md', projectReadme(job, layout)];
  yield ['.gitignore', 'data/\ntarget/\n'];
  yield ['pom.xml', await readFile(path.join(javaSources, 'pom.xml'))];
  for (const file of await filesUnder(javaSources, '.java')) {
    // The bridge serves Cogroup, not the job.
    if (file.split(path.sep).includes('bridge')) continue;
    yield [path.join('src', 'main', 'java', file), await readFile(path.join(javaSources, file))];
  }
}
