import { formatNumber } from '../src/model/core/format';
import type { Table, TextTable } from './suite.mts';

function duration(seconds: number): string {
  return seconds < 1 ? `${formatNumber(1000 * seconds, 3)} ms` : `${formatNumber(seconds, 3)} s`;
}

function times(ratio: number): string {
  return `${formatNumber(ratio, ratio < 100 ? 2 : 3)}×`;
}

/** With each peer's time over ours. */
function timesTable({ title, rows }: Table): TextTable {
  const peers = [...new Set(rows.flatMap((row) => Object.keys(row.peers ?? {})))].filter((peer) =>
    rows.some((row) => row.peers?.[peer] !== undefined),
  );
  const lines = rows.map(({ work, ours, peers: seconds = {}, note = '' }) => [
    work,
    duration(ours),
    ...peers.flatMap((peer) => {
      const theirs = seconds[peer];
      return theirs === undefined ? ['', ''] : [duration(theirs), times(theirs / ours)];
    }),
    note,
  ]);
  if (peers.length > 0 && rows.length > 1) {
    const means = peers.flatMap((peer) => {
      const logs = rows.flatMap(({ ours, peers: seconds }) => {
        const theirs = seconds?.[peer];
        return theirs === undefined ? [] : [Math.log(theirs / ours)];
      });
      return ['', times(Math.exp(logs.reduce((sum, log) => sum + log) / logs.length))];
    });
    lines.push(['geometric mean', '', ...means, '']);
  }
  const header = ['work', 'ours', ...peers.flatMap((peer) => [peer, 'ratio']), 'note'];
  return { title, header, cells: lines };
}

/** As Markdown. */
export function report(table: Table | TextTable): string {
  const { title, header, cells } = 'rows' in table ? timesTable(table) : table;
  const lines = [header, header.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |`);
  return `### ${title}\n\n${lines.join('\n')}\n`;
}
