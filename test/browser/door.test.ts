import { describe, expect, test } from 'vitest';
import { call, freeCells, place, STEP } from '../support/api.ts';
import { atSchool, button, counts, hasChromium, PHONE, says } from '../support/browser.ts';
import { classroom } from '../support/classroom.ts';
import { longNames } from '../support/names.ts';
import { until } from '../support/scope.ts';

const NAMES = longNames(30);

async function classAtTheDoor() {
  const { server, room, browser, host } = await classroom({ game: 'ocean', title: '8A' });
  const cards = (await room.post('roster', { names: NAMES })).body.seats;
  /** A phone that has typed the code on the projector. */
  async function arrive() {
    const phone = await browser.visit(atSchool(server.url), PHONE);
    await phone.getByLabel('Got a code?').fill(room.code);
    await phone.keyboard.press('Enter');
    await phone.getByRole('heading', { name: '8A' }).waitFor();
    return phone;
  }
  async function ask(phone, name: string) {
    await phone.getByLabel('No card?').fill(name);
    await button(phone, 'Ask to come in').tap();
    await says(phone, 'The host has been asked');
    return host.getByRole('group', { name, exact: true });
  }
  return { room, host, cards, arrive, ask };
}

describe.skipIf(!hasChromium)('in a room with a class list', () => {
  test("the projector's code asks for the card, which seats its student", async () => {
    const { room, cards, arrive } = await classAtTheDoor();
    const phone = await arrive();
    const type = async (code) => {
      await phone.getByLabel('Type the code on your card').fill(code);
      await phone.keyboard.press('Enter');
    };
    await type(room.code);
    await says(phone, 'It is not the one on the screen');
    await type('A'.repeat(12));
    await says(phone, 'No card has this code');
    await type(cards[7].code.toLowerCase().replace(/.{4}/g, '$& '));
    await button(phone, NAMES[7]).waitFor();
  });

  test('a student without a card is seated in one tap, as themselves or as a guest, also after a reload', async () => {
    const { host, arrive, ask } = await classAtTheDoor();
    const [forgetful, visitor] = [await arrive(), await arrive()];
    const requests = [await ask(forgetful, 'joao guilherme sforza'), await ask(visitor, '<b>Visitor</b>')];
    await forgetful.reload();
    await says(forgetful, 'The host has been asked');
    for (const request of requests) await request.getByRole('button', { name: 'Let in' }).click();
    await button(forgetful, 'João Guilherme Della Rovere Sforza').waitFor();
    await button(visitor, '<b>Visitor</b>').waitFor();
    await host.getByText('Asking to come in').waitFor({ state: 'detached' });
    expect(await host.locator('.roster li').count()).toBe(31);
  });

  test('one who is turned away is told, may ask again, and gets the seat that the host picks', async () => {
    const { arrive, ask } = await classAtTheDoor();
    const phone = await arrive();
    await (await ask(phone, 'Batman')).getByRole('button', { name: 'Turn away' }).click();
    await says(phone, 'The host has not let you in');
    const request = await ask(phone, 'Bart');
    await request.getByLabel('Seat as').selectOption({ label: NAMES[4] });
    await request.getByRole('button', { name: 'Let in' }).click();
    await button(phone, NAMES[4]).waitFor();
  });

  test("a classmate's obstacle keeps their name while their phone sleeps", async () => {
    const { room, cards, arrive } = await classAtTheDoor();
    const phone = await arrive();
    await phone.getByLabel('Type the code on your card').fill(cards[0].code);
    await phone.keyboard.press('Enter');
    await counts(phone, 'Epoch', 0);
    const { token } = (await call(room.url, 'api/join', { body: { code: cards[1].code } })).body;
    const classmate = await room.join('play', { token });
    await classmate.send(place(freeCells(classmate.state)[0]));
    const obstacle = phone.getByRole('gridcell', { name: `placed by ${NAMES[1]}` });
    await obstacle.waitFor();
    classmate.close();
    const toldNames = () =>
      phone.evaluate(() => Object.keys(document.querySelector<any>('.page').session.connection.access.names));
    await until(async () => (await toldNames()).length === 1);
    await room.send(STEP);
    await counts(phone, 'Epoch', 1);
    expect(await obstacle.count()).toBe(1);
  });
});
