import { tempFolder } from '@shellgate/test-support/folders';
import { expect, test } from 'vitest';
import { settingsWithoutLogins } from '../../src/access/registry-settings.ts';

const INSTALL = { network: { kind: 'session', managers: ['pip'] } };
const MIRRORS = '<mirrors><mirror><url>https://mirror.example/</url></mirror></mirrors>';

test.each([
  [
    '.pip/pip.conf',
    '[global]\r\nindex-url = https://me:p@ss@a.example/\r\n',
    '[global]\r\nindex-url = https://a.example/\r\n',
  ],
  [
    '.config/uv/uv.toml',
    'index-url = "https://a.example"\npublish-token = "canary"',
    'index-url = "https://a.example"',
  ],
  ['.yarnrc', 'registry "https://a.example"\n"//a.example/:_authToken" "canary"', 'registry "https://a.example"'],
  ['.yarnrc.yml', 'npmRegistryServer: https://a.example\nnpmAuthIdent: canary', 'npmRegistryServer: https://a.example'],
  ['.m2/settings.xml', `<settings><servers>canary</servers>${MIRRORS}</settings>`, `<settings>${MIRRORS}</settings>`],
])('%s keeps its registries and loses its logins', (file, text, standIn) => {
  const home = tempFolder({ [file]: text });
  expect(settingsWithoutLogins(INSTALL, home, [])).toEqual([{ path: `${home}/${file}`, standIn }]);
  expect(settingsWithoutLogins({ network: { kind: 'session', managers: [] } }, home, [])).toEqual([]);
});
