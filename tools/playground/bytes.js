// Shows each instruction's bytes at the end of its line in the editor.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { make } from "./common.js";

/** @import { EditorState } from "@codemirror/state" */
/** @typedef {{line: number, parts: {bytes: string, meaning: string}[]}} Instruction */

class Bytes extends WidgetType {
  /** @param {Instruction} instruction */
  constructor(instruction) {
    super();
    this.instruction = instruction;
  }

  /** @param {Bytes} other */
  eq(other) {
    return JSON.stringify(other.instruction) === JSON.stringify(this.instruction);
  }

  // A screen reader gets the same from the panel under the editor, where it does not break up the text.
  toDOM() {
    const parts = this.instruction.parts.map(({ bytes, meaning }) => {
      const part = make("span", {}, bytes);
      part.dataset.meaning = meaning;
      return part;
    });
    return make("span", { className: "bytes", ariaHidden: "true" }, ...parts);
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
      /** @type {Instruction[]} */
      const instructions = listing.value;
      return Decoration.set(instructions.map((instruction) =>
        Decoration.widget({ widget: new Bytes(instruction), side: 1 }).range(newDoc.line(instruction.line).to)), true);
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
 * The instruction on the line that holds a position.
 * @param {EditorState} state
 * @param {number} position
 * @returns {Instruction | undefined}
 */
export function instructionAt(state, position) {
  const end = state.doc.lineAt(position).to, found = state.field(bytesField).iter(end);
  return found.from === end ? found.value?.spec.widget.instruction : undefined;
}
