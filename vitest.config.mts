import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,cli,ui,package}/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    maxWorkers: '100%',
    testTimeout: 240_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
