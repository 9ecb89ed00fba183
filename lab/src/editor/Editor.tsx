import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { computed, effect, signal } from "@preact/signals";
import type { FunctionInfo } from "noisefield";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { activeResult } from "../model/builds";
import { survey } from "../model/measures";
import { changeRecipe } from "../state/actions";
import { activePanel, activeRecipe, opened } from "../state/store";
import { callAround, help } from "./help";
import { language } from "./language";
import { type Note, notes, setNotes } from "./notes";

const MOST_NOTES = 20;
/** A half-typed word is an error too, and its message would shove the lines below about. */
const TYPING_PAUSE_MS = 450;

const callAtCursor = signal<FunctionInfo | undefined>(undefined);

/** The notes on the text as it stands, or `null` until it has been compiled. */
const currentNotes = computed((): Note[] | null => {
  const [result, { text }] = [activeResult.value, activeRecipe.value];
  if (result?.spec.text !== text) return null;
  if (result.error) {
    const { message, help, span } = result.error;
    return [{ severity: "error", message: help ? `${message}\n${help}` : message, span }];
  }
  const { warnings = [] } = (survey.value?.text === text ? survey.value : result.build) ?? {};
  return warnings.slice(0, MOST_NOTES).map((warning) => ({ severity: "warning", ...warning }));
});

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
  EditorView.updateListener.of(({ state, docChanged, selectionSet }) => {
    if (docChanged) changeRecipe({ text: state.doc.toString() });
    if (docChanged || selectionSet)
      callAtCursor.value = callAround(state, state.selection.main.head);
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
    // The editor has one kind of line end, and spans must count as it does.
    if (view.state.doc.length !== text.length) changeRecipe({ text: view.state.doc.toString() });
    return () => void resting.set(key, view.state);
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
