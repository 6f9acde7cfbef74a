import { msg } from '@lit/localize';
import { html, render, type TemplateResult } from 'lit';
import type { Card } from '../../shared/protocol/api.ts';
import { joinLink } from '../../shared/protocol/links.ts';
import { shortAddress } from '../browser/address.ts';
import { qrCode } from '../components/qr-code.ts';
import { addressesOf } from '../room/invitation.ts';
import type { Session } from '../session/session.ts';
import './cards.css';

/** A longer name is set smaller, so that the longest stays within the card's cut line. */
const LONG_NAME = 28;

/** One student's card. */
export function cardFace(session: Session, { name, code }: Card): TemplateResult {
  const address = addressesOf(session.connection).chosen;
  return html`<section class="student-card">
    ${qrCode(joinLink(address, code), msg('QR code to join'))}
    <div>
      <h3 class=${name.length > LONG_NAME ? 'long' : ''}><bdi>${name}</bdi></h3>
      <p class="room-title"><bdi>${session.title}</bdi></p>
      <p>${msg('Scan, or go to')} ${shortAddress(address)}</p>
      <p class="personal-code" translate="no">${code.replace(/.{4}(?=.)/g, '$& ')}</p>
      <p>${msg('This code is yours alone.')}</p>
    </div>
  </section>`;
}

/** Prints cards, ten to a sheet. They are on the page only for the printer, because the page may be projected. */
export function printCards(session: Session, cards: readonly Card[]): void {
  const sheet = document.querySelector<HTMLElement>('.card-sheet') ?? document.createElement('div');
  document.body.prepend(sheet);
  sheet.className = 'card-sheet';
  render(
    cards.map((card) => cardFace(session, card)),
    sheet,
  );
  // Some browsers go on while their dialog is open, so the sheet stays until the page is used again.
  addEventListener('pointerdown', () => sheet.remove(), { once: true });
  print();
}
