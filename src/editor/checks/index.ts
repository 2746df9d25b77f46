import type { CheckId } from '../../model/checks/checks';
import { openDataset } from '../dataset/open';
import type { Commands, Host } from '../host';

function openCheck(section: CheckId): (host: Host, file?: unknown) => Promise<void> {
  return (host, file) => openDataset(host, file, { tab: 'checks', section });
}

export const commands = {
  kkt: openCheck('kkt'),
  irrepresentable: openCheck('irrepresentable'),
  compatibility: openCheck('compatibility'),
} satisfies Commands;
