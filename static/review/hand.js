// The cards that a reviewer holds, and the way back through those already answered.

import { Card } from "./card.js";

const UNDO_STEPS = 100;

export class Hand {
  cards = [];

  constructor(name) {
    this.name = `termreview:undo:${name}`;
    this.steps = JSON.parse(sessionStorage.getItem(this.name) ?? "[]");
  }

  get top() {
    return this.cards[0];
  }

  get keys() {
    return this.cards.map((card) => card.key);
  }

  // The card on screen stays whatever the server says.
  update({ cards, gone }, answeredKeys) {
    this.cards = this.cards.filter((card) => card === this.top || !gone.includes(card.key));
    const known = [...this.keys, ...answeredKeys];
    this.cards.push(...cards.map((html) => new Card(html)).filter((card) => !known.includes(card.key)));
  }

  remember(token, summary) {
    this.steps = [...this.steps.slice(1 - UNDO_STEPS), { token, summary, html: this.top.element.outerHTML }];
    // After the next card has been painted.
    setTimeout(() => this.#store());
  }

  stepBack() {
    const step = this.steps.pop();
    if (!step) return null;
    const card = new Card(step.html);
    this.cards = [card, ...this.cards.filter((other) => other.key !== card.key)];
    this.#store();
    return step;
  }

  #store() {
    sessionStorage.setItem(this.name, JSON.stringify(this.steps));
  }
}
