import './dataset.css';
import { status } from '../shared/feedback';
import { Frame } from './frame';
import { host } from './state';

const opened = host.request('datasetOpen').then(
  (opening) => {
    const frame = new Frame(opening);
    document.body.append(frame.element);
    frame.read();
    return frame;
  },
  (error: unknown) => {
    const refusal = status();
    refusal.error(error);
    document.body.append(refusal.element);
  },
);

host.on('datasetChanged', async () => (await opened)?.read());
host.on('datasetUnsaved', async (unsaved) => (await opened)?.showUnsaved(unsaved));
host.on('datasetReveal', async (destination) => (await opened)?.reveal(destination));
