// Shows the bytes of a line's instructions at its end in the editor.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { make } from "./common.js";

/** @import { EditorState } from "@codemirror/state" */
/** @typedef {{line: number, parts: {bytes: string, meaning: string}[]}} Instruction */

class Bytes extends WidgetType {
  /** @param {Instruction[]} instructions */
  constructor(instructions) {
    super();
    this.instructions = instructions;
  }

  /** @param {Bytes} other */
  eq(other) {
    return JSON.stringify(other.instructions) === JSON.stringify(this.instructions);
  }

  // A screen reader gets the same from the panel under the editor, where it does not break up the text.
  toDOM() {
    const spans = this.instructions.flatMap(({ parts }) => parts.map(({ bytes, meaning }, at) => {
      const part = make("span", { className: at ? "" : "opcode" }, bytes);
      part.dataset.meaning = meaning;
      return part;
    }));
    return make("span", { className: "bytes", ariaHidden: "true" }, ...spans);
  }

  ignoreEvent() {
    return false;
  }
}

/** @type {import("@codemirror/state").StateEffectType<Instruction[]>} */
export const setBytes = StateEffect.define();

export const bytesField = StateField.define({
  create: () => Decoration.none,
  update(widgets, { changes, effects, newDoc }) {
    const listing = effects.find((effect) => effect.is(setBytes));
    if (listing) {
      /** @type {Map<number, Instruction[]>} */
      const lines = new Map();
      for (const one of listing.value) lines.set(one.line, [...lines.get(one.line) ?? [], one]);
      return Decoration.set([...lines].map(([line, instructions]) =>
        Decoration.widget({ widget: new Bytes(instructions), side: 1 }).range(newDoc.line(line).to)), true);
    }
    // The bytes of an edited line are no longer true.
    let kept = widgets.map(changes);
    changes.iterChangedRanges((_, __, from, to) => {
      kept = kept.update({ filter: () => false, filterFrom: from, filterTo: newDoc.lineAt(to).to });
    });
    return kept;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * The instructions on the line that holds a position.
 * @param {EditorState} state
 * @param {number} position
 * @returns {Instruction[]}
 */
export function instructionsAt(state, position) {
  const end = state.doc.lineAt(position).to, found = state.field(bytesField).iter(end);
  return found.from === end ? found.value?.spec.widget.instructions ?? [] : [];
}
