import * as z from 'zod';
import { defineCommand } from '../command';

export const command = defineCommand({
  options: z.object({}),
  run: () => Promise.reject(new Error('This command is not built yet.')),
});
