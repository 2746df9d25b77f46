import { openDataset } from '../dataset/open';
import type { Commands, Host } from '../host';

export const commands = {
  select: (host: Host, file?: unknown) =>
    openDataset(host, file, { tab: 'discoveries', section: 'list' }),
} satisfies Commands;
