/** What can be typed at a place in an experiment file, where its JSON schema cannot know that. */
import { findNodeAtLocation, getLocation, type Node, parseTree } from 'jsonc-parser';

export interface Completions {
  /** The file's swept keys that would fit there. */
  keys: string[];
  /** The part of the text that one replaces, quotes included. */
  offset: number;
  length: number;
}

/** In a plot's `facet` or `against`. The text may be half typed. */
export function sweptKeysAt(text: string, offset: number): Completions | undefined {
  const { path, previousNode, isAtPropertyKey } = getLocation(text, offset);
  const isInFacet = path.at(-2) === 'facet' && typeof path.at(-1) === 'number';
  const root = parseTree(text);
  if (
    !root ||
    path[0] !== 'plots' ||
    isAtPropertyKey ||
    !(isInFacet || path.at(-1) === 'against')
  ) {
    return undefined;
  }
  const childrenAt = (...where: (string | number)[]): Node[] =>
    findNodeAtLocation(root, where)?.children ?? [];
  const isTyping =
    previousNode?.type === 'string' && offset <= previousNode.offset + previousNode.length;
  const place = isTyping ? previousNode : { offset, length: 0 };
  const taken = childrenAt('plots', path[1], 'facet')
    .filter((node) => node.offset !== place.offset)
    .map((node): unknown => node.value);
  const keys = childrenAt('sweep')
    .map((property) => String(property.children?.[0].value))
    .filter((key) => !taken.includes(key));
  return { keys, offset: place.offset, length: place.length };
}
