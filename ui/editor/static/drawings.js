// The slides as they are drawn, with the places of their texts, grids and pictures.
// They are kept by each slide's identity, so a new version fetches only the slides that it has changed.

import { asDataAddress, getJson, request } from "./api.js";
import { svgAddress } from "./dom.js";

// LibreOffice takes seconds, so it is not started while one edit follows another.
const QUIET_MS_BEFORE_OFFICE = 1500;
const MOST_KEPT = 600;

export class Drawings {
  #loaded = new Map();
  #loading = new Map();
  #wantedDeck = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Undefined until it is loaded. */
  of(slide) {
    return this.#loaded.get(slide.identity);
  }

  async load(slide) {
    if (!this.#loaded.has(slide.identity) && !this.#loading.has(slide.identity)) {
      const loading = this.#fetch(slide).finally(() => this.#loading.delete(slide.identity));
      this.#loading.set(slide.identity, loading);
    }
    return this.of(slide) ?? this.#loading.get(slide.identity);
  }

  /** Load the whole deck in the background, until another is asked for. */
  async loadAll(deck) {
    this.#wantedDeck = deck;
    this.#forgetAllBut(deck);
    for (const slide of deck.slides) {
      if (this.#wantedDeck !== deck) return;
      // A slide that fails is tried again, with a message, when it is chosen.
      await this.load(slide).catch(() => null);
    }
    if (deck.has_office) setTimeout(() => this.#loadExact(deck).catch(() => null), QUIET_MS_BEFORE_OFFICE);
  }

  async #fetch(slide) {
    const { svg, ...places } = await getJson(slide.address);
    const drawing = { ...places, source: svgAddress(svg) };
    this.#loaded.set(slide.identity, drawing);
    this.#onChange();
    return drawing;
  }

  /** Imported slides are only sketched, so LibreOffice's pictures take their place. If it fails, the sketches stay. */
  async #loadExact(deck) {
    for (const slide of deck.slides.filter((slide) => slide.has_exact_picture)) {
      const drawing = this.of(slide);
      if (this.#wantedDeck !== deck) return;
      if (!drawing || drawing.isExact) continue;
      const picture = await (await request(`${slide.address}/exact`)).blob();
      Object.assign(drawing, { source: await asDataAddress(picture), isExact: true });
      this.#onChange();
    }
  }

  #forgetAllBut(deck) {
    if (this.#loaded.size <= MOST_KEPT) return;
    const identities = new Set(deck.slides.map((slide) => slide.identity));
    this.#loaded = new Map([...this.#loaded].filter(([identity]) => identities.has(identity)));
  }
}
