import './dataset.css';
import { recallChoices } from '../shared/choices';
import { status } from '../shared/feedback';
import { Frame } from './frame';
import { host } from './state';

const readAgain = async (): Promise<void> => (await opened)?.read();

const opened = Promise.all([host.request('datasetOpen'), recallChoices(readAgain)]).then(
  ([opening, choices]) => {
    const frame = new Frame(opening, choices);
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

host.on('datasetChanged', readAgain);
host.on('datasetUnsaved', async (unsaved) => (await opened)?.showUnsaved(unsaved));
host.on('datasetReveal', async (destination) => (await opened)?.reveal(destination));
