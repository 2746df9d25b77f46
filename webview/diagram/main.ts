import { recallChoices } from '../shared/choices';
import './diagram.css';
import { DiagramPage } from './page';

void recallChoices().then((choices) => document.body.append(...new DiagramPage(choices).elements));
