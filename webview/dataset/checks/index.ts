/** The Checks tab: one section for each question about a design or a fit. */
import type { CheckId } from '../../../src/model/checks/checks';
import { tabs } from '../../shared/tabs';
import type { Tab, TabContext } from '../tab';
import './checks.css';
import { compatibilitySection, irrepresentableSection } from './conditions';
import { kktSection } from './kkt';
import type { Section } from './section';

const REMEMBERED = 'checks.section';

const LABELS: Record<CheckId, string> = {
  kkt: 'KKT optimality',
  irrepresentable: 'Irrepresentable condition',
  compatibility: 'Compatibility condition',
};

export function createChecksTab(context: TabContext): Tab {
  const sections: Record<CheckId, Section> = {
    kkt: kktSection(context),
    irrepresentable: irrepresentableSection(context),
    compatibility: compatibilitySection(context),
  };
  const ids = Object.keys(sections) as CheckId[];
  const strip = tabs({
    label: 'Checks',
    tabs: ids.map((id) => ({ id, label: LABELS[id], content: () => sections[id].element })),
    selected: context.remembered<CheckId>(REMEMBERED),
    onSelect(id) {
      context.remember(REMEMBERED, id);
      sections[id].update();
    },
  });
  strip.element.classList.add('checks');

  return {
    element: strip.element,
    refresh: () => sections[strip.selected].update(),
    command: () => sections[strip.selected].command(),
    reveal(section) {
      const id = section as CheckId;
      strip.select(id);
      sections[id].prompt();
    },
  };
}
