export interface Part<Content> {
  element: HTMLElement;
  show(content: Content): void;
  dispose?(): void;
}

/** Parts that are updated in place while their key stays, so that zoom, sorting and focus survive. */
export class KeyedList<Content> {
  private readonly parts = new Map<string, Part<Content>>();

  constructor(
    readonly element: HTMLElement,
    private readonly keyOf: (content: Content) => string,
    private readonly create: (content: Content) => Part<Content>,
  ) {}

  show(contents: readonly Content[]): void {
    const keys = contents.map(this.keyOf);
    for (const [key, part] of this.parts) {
      if (!keys.includes(key)) {
        part.dispose?.();
        part.element.remove();
        this.parts.delete(key);
      }
    }
    contents.forEach((content, position) => {
      const part = this.parts.get(keys[position]) ?? this.create(content);
      this.parts.set(keys[position], part);
      if (this.element.children[position] !== part.element) {
        this.element.insertBefore(part.element, this.element.children[position] ?? null);
      }
      part.show(content);
    });
  }
}
