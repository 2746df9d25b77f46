import { packagedExtension } from './tools/vsix.mts';

console.log(`Install it with: code --install-extension "${await packagedExtension()}"`);
