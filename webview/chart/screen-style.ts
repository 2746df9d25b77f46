import type { ScreenStyle } from '../../src/chart/chart-options';
import { screenTheme } from '../../src/chart/theme';

/** The style for the editor's theme, which it states in classes of the body. */
export function currentStyle(): ScreenStyle {
  const has = (name: string): boolean => document.body.classList.contains(`vscode-${name}`);
  const highContrast = has('high-contrast') || has('high-contrast-light');
  const dark = has('dark') || (highContrast && !has('high-contrast-light'));
  const theme = screenTheme(dark, highContrast);
  return {
    theme,
    fontFamily: getComputedStyle(document.body).fontFamily,
    grid: theme.ink + (highContrast ? '33' : '17'),
    axis: theme.ink + (highContrast ? 'ff' : '80'),
  };
}

export function watchTheme(listener: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(listener);
  observer.observe(document.body, { attributeFilter: ['class'] });
  signal.addEventListener('abort', () => observer.disconnect());
}
