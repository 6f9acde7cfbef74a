import { readFileSync } from 'node:fs';
import { atSchool, button, launch } from './browser.ts';
import { sharedServer } from './processes.ts';

/** Presses a button, and gives the text of the file that it saves. */
export async function downloaded(page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}

/** A class's room, and a browser in which no page is open yet. */
export async function emptyClassroom(body: object) {
  const server = await sharedServer();
  const room = await server.room({ mode: 'class', ...body });
  const browser = await launch();
  const visit = (role: string, options?: object) => browser.visit(atSchool(room.links[role]), options);
  return { server, room, browser, visit };
}

/** A class's room with the host's page open. */
export async function classroom(body: object) {
  const empty = await emptyClassroom(body);
  const host = await empty.visit('host');
  host.on('dialog', (question) => question.accept());
  // A key that is pressed before then reaches nothing.
  await button(host, 'Menu').waitFor();
  return { ...empty, host };
}
