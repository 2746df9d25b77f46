import { openDataset } from '../dataset/open';
import type { Commands, Host } from '../host';

export const commands = {
  show: (host: Host, file?: unknown) =>
    openDataset(host, file, { tab: 'graph', section: 'network' }),
} satisfies Commands;
