/** The only importer of the Webview UI Toolkit, which is no longer maintained. */
import {
  type Button,
  type Checkbox,
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
} from '@vscode/webview-ui-toolkit';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeCheckbox());

export function toolkitButton(primary: boolean): HTMLElement & { disabled: boolean } {
  const element = document.createElement('vscode-button') as Button;
  element.appearance = primary ? 'primary' : 'secondary';
  return element;
}

export function toolkitCheckbox(): HTMLElement & { checked: boolean; disabled: boolean } {
  return document.createElement('vscode-checkbox') as Checkbox;
}
