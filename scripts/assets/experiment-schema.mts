import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { experimentJsonSchema } from '../../src/experiments/spec/schema';

export default async function writeExperimentSchema(dist: string): Promise<void> {
  const text = JSON.stringify(experimentJsonSchema());
  await writeFile(path.join(dist, 'experiment.schema.json'), text);
}
