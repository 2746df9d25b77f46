import { h, uniqueId } from './dom';

export interface Tab<Id> {
  id: Id;
  label: string;
  /** Called when the tab is first shown. */
  content(): Node;
}

export interface Tabs<Id> {
  readonly element: HTMLElement;
  readonly selected: Id;
  select(id: Id): void;
}

interface TabsOptions<Id> {
  label: string;
  tabs: readonly Tab<Id>[];
  selected?: Id;
  /** Called at each change of tab, whether the user or `select` made it. */
  onSelect?(id: Id): void;
}

/** Tabs with ARIA's keyboard pattern: arrows, Home and End move among them. */
export function tabs<Id extends string>(options: TabsOptions<Id>): Tabs<Id> {
  const parts = options.tabs.map((tab) => {
    const id = uniqueId();
    const panel = h('div', { role: 'tabpanel', id: uniqueId(), 'aria-labelledby': id });
    const header = h('button', { role: 'tab', id, 'aria-controls': panel.id }, tab.label);
    header.addEventListener('click', () => select(tab.id));
    return { tab, header, panel };
  });
  let current = parts.find(({ tab }) => tab.id === options.selected) ?? parts[0];

  function show(): void {
    for (const part of parts) {
      part.header.setAttribute('aria-selected', String(part === current));
      part.header.tabIndex = part === current ? 0 : -1;
      part.panel.hidden = part !== current;
    }
    if (!current.panel.hasChildNodes()) {
      current.panel.append(current.tab.content());
    }
  }

  function select(id: Id): void {
    const part = parts.find(({ tab }) => tab.id === id);
    if (part && part !== current) {
      current = part;
      show();
      options.onSelect?.(id);
    }
  }

  function onkeydown(event: KeyboardEvent): void {
    const at = parts.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to !== undefined) {
      event.preventDefault();
      select(parts[(to + parts.length) % parts.length].tab.id);
      current.header.focus();
    }
  }

  const list = h('div', { role: 'tablist', 'aria-label': options.label, onkeydown });
  list.append(...parts.map(({ header }) => header));
  const element = h('div', { class: 'tabs' }, list, ...parts.map(({ panel }) => panel));
  show();
  return {
    element,
    select,
    get selected() {
      return current.tab.id;
    },
  };
}
