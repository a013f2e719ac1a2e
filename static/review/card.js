// One card. All its state is in its markup, so a copy of the markup is all that undo needs.

const STATUS_NAMES = {
  preferred: "Preferred",
  admitted: "Admitted",
  forbidden: "Forbidden",
  wrong: "Wrong translation",
  "": "",
};

export class Card {
  constructor(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    this.element = template.content.firstElementChild;
    this.key = this.element.dataset.key;
    this.source = this.element.dataset.source;
    this.#paint();
  }

  get rows() {
    return [...this.element.querySelectorAll(".translation")];
  }

  get openRows() {
    return this.rows.filter((row) => row.dataset.status !== "wrong");
  }

  get current() {
    return this.rows[this.element.dataset.current];
  }

  get #picked() {
    return this.rows.filter((row) => ["preferred", "admitted"].includes(row.dataset.status));
  }

  // What Enter accepts: the picks, or else the translation in view.
  get #accepted() {
    if (this.#picked.length) return this.#picked;
    return this.current.dataset.status ? [] : [this.current];
  }

  #statusFor(row) {
    const taken = "hasPreferred" in this.element.dataset;
    const others = this.rows.some((other) => other !== row && other.dataset.status === "preferred");
    return taken || others ? "admitted" : "preferred";
  }

  look(row) {
    this.element.dataset.current = this.rows.indexOf(row);
    this.#paint();
  }

  move(step) {
    const rows = this.openRows;
    this.look(rows.at((rows.indexOf(this.current) + step) % rows.length));
  }

  pick(row) {
    if (!this.openRows.includes(row)) return;
    row.dataset.status = row.dataset.status ? "" : this.#statusFor(row);
    if (this.#picked.length === 1 && !row.dataset.status) {
      this.#picked[0].dataset.status = this.#statusFor(this.#picked[0]);
    }
    this.look(row);
  }

  mark(status) {
    const row = this.current;
    row.dataset.status = row.dataset.status === status ? "" : status;
    const ruledOut = ["forbidden", "wrong"].includes(row.dataset.status);
    this.look((ruledOut && (this.rows.find((other) => !other.dataset.status) ?? this.openRows[0])) || row);
  }

  // An outcome for each translation that is still open. `correction` stands in for the one in view.
  choices(correction = null) {
    const accepted = correction ? [...this.#picked, this.current] : this.#accepted;
    return this.openRows.map((row) => {
      const corrected = correction && row === this.current;
      return {
        key: row.dataset.key,
        target: corrected ? correction.target : row.dataset.target,
        outcome: row.dataset.status || (accepted.includes(row) ? this.#statusFor(row) : "passed"),
      };
    });
  }

  describe() {
    const { target, status } = this.current.dataset;
    return [target, STATUS_NAMES[status]].filter(Boolean).join(", ");
  }

  #paint() {
    const accepted = this.#accepted;
    const panels = this.element.querySelectorAll(".contexts");
    this.rows.forEach((row, position) => {
      row.classList.toggle("current", row === this.current);
      row.classList.toggle("accepted", accepted.includes(row));
      row.disabled = row.dataset.status === "wrong";
      row.setAttribute("aria-pressed", accepted.includes(row));
      row.querySelector(".status").textContent =
        STATUS_NAMES[row.dataset.status] || (accepted.includes(row) ? "Enter accepts" : "");
      panels[position].hidden = row !== this.current;
    });
  }
}
