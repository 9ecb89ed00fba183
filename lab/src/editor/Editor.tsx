import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  type ViewUpdate,
  highlightActiveLine,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { activeResult } from "../model/builds";
import { warnings } from "../model/warnings";
import { editRecipe } from "../state/recipes";
import { activePanel, activeRecipe, opened } from "../state/store";
import { help, topicAround } from "./help";
import { language } from "./language";
import { type Note, notes, setNotes } from "./notes";
import type { Topic } from "./statements";

const MOST_NOTES = 20;
/** A half-typed word is an error too, and its message would shove the lines below about. */
const TYPING_PAUSE_MS = 450;

const callAtCursor = signal<Topic | undefined>(undefined);
/** Marks an edit that another tab or a file has made. */
const fromOutside = Annotation.define<boolean>();

/** The notes on the text as it stands, or `null` until it has been compiled. */
const currentNotes = computed((): Note[] | null => {
  const [result, { text }] = [activeResult.value, activeRecipe.value];
  if (result?.spec.text !== text) return null;
  if (result.error) {
    const { message, help, span } = result.error;
    return [{ severity: "error", message: help ? `${message}\n${help}` : message, span }];
  }
  return warnings.value
    .slice(0, MOST_NOTES)
    .map((warning) => ({ severity: "warning", ...warning }));
});

function takeEdit({ state, startState, changes, transactions }: ViewUpdate): void {
  if (transactions.some((each) => each.annotation(fromOutside))) return;
  let replaced = 0;
  changes.iterChangedRanges((from, to) => (replaced += to - from));
  const isUndo = transactions.some((each) => each.isUserEvent("undo"));
  const isWhole = replaced === startState.doc.length;
  editRecipe(state.doc.toString(), isUndo ? "undone" : isWhole ? "replaced" : "edited");
}

/** Changes only the part that differs, so that the cursor and the scrolling stay. */
function catchUp(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  const shorter = Math.min(shown.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && shown[from] === text[from]) from++;
  while (from + tail < shorter && shown.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from, to: shown.length - tail, insert: text.slice(from, text.length - tail) };
  view.dispatch({ changes, annotations: fromOutside.of(true) });
}

const extensions: Extension = [
  lineNumbers(),
  history(),
  highlightActiveLine(),
  bracketMatching(),
  closeBrackets(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
  language,
  help,
  notes,
  tooltips({ position: "fixed" }),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Recipe" }),
  EditorView.updateListener.of((update) => {
    const { state, docChanged, selectionSet } = update;
    if (docChanged) takeEdit(update);
    if (docChanged || selectionSet)
      callAtCursor.value = topicAround(state, state.selection.main.head);
  }),
];

function attach(parent: HTMLElement): () => void {
  const view = new EditorView({ parent });
  /** Each recipe keeps its cursor and its undo history while another is shown. */
  const resting = new Map<string, EditorState>();
  const shownKey = computed(
    () => `${opened.value} ${activePanel.value.recipe} ${activeRecipe.value.name}`,
  );
  const stopShowing = effect(() => {
    const [key, { text }] = [shownKey.value, activeRecipe.peek()];
    const before = resting.get(key);
    view.setState(
      before?.doc.toString() === text ? before : EditorState.create({ doc: text, extensions }),
    );
    callAtCursor.value = undefined;
    return () => void resting.set(key, view.state);
  });
  const stopCatchingUp = effect(() => {
    void activeRecipe.value;
    // By then the effect above has shown the right recipe.
    queueMicrotask(() => catchUp(view, activeRecipe.peek().text));
  });
  const stopNoting = effect(() => {
    void shownKey.value;
    const shown = currentNotes.value;
    if (!shown) return;
    // Never at once, since an edit that is still being applied may have led here.
    const delay = shown[0]?.severity === "error" ? TYPING_PAUSE_MS : 0;
    const timer = setTimeout(() => view.dispatch({ effects: setNotes.of(shown) }), delay);
    return () => clearTimeout(timer);
  });
  return () => {
    stopShowing();
    stopCatchingUp();
    stopNoting();
    view.destroy();
  };
}

function CallHelp(): JSX.Element | null {
  const call = callAtCursor.value;
  if (!call) return null;
  return (
    <p class="call-help" role="status" aria-label="Help">
      <code>{call.signature}</code> {call.help.replaceAll("`", "")}
    </p>
  );
}

export function Editor(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => attach(parent.current as HTMLElement), []);
  return (
    <>
      <div class="editor" ref={parent} />
      <CallHelp />
    </>
  );
}
