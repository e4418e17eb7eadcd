import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { button, element, make } from "../dom";
import { sentence } from "../solver/failure";
import { ruleLanguage } from "./language";

/** The rules, with the solver's errors and warnings at their places. */
export class Editor {
  private readonly view: EditorView;
  private readonly list = element("remarks");

  constructor(onEdit: (text: string) => void) {
    this.view = new EditorView({
      parent: element("editor"),
      extensions: [
        ruleLanguage,
        lineNumbers(),
        lintGutter(),
        history(),
        bracketMatching(),
        placeholder("position n\nmove (n - k) for k in 1..3"),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Rules", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          const isLoad = transactions.some((one) => one.isUserEvent("load"));
          if (docChanged && !isLoad) onEdit(state.doc.toString());
        }),
      ],
    });
  }

  load(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      userEvent: "load",
      annotations: isolateHistory.of("full"),
    });
  }

  /** Each is as a compiler would print it. One with no place is put at the start. */
  showRemarks(remarks: string[]): void {
    const diagnostics = remarks.map((remark) => this.locate(remark));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    this.list.replaceChildren(
      ...diagnostics.map(({ from, line, severity, message }) => {
        const visit = () => {
          const anchor = Math.min(from, this.view.state.doc.length);
          this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
          this.view.focus();
        };
        const place = button(`Line ${line}`, visit, "link");
        return make("p", { className: severity }, place, ` ${message}`);
      }),
    );
  }

  private locate(remark: string) {
    const [, row = "1", column = "1", kind, message = remark] =
      /^rules:(\d+):(\d+): (error|warning): (.*)/.exec(remark) ?? [];
    const { doc } = this.view.state;
    const line = doc.line(Math.min(Number(row), doc.lines));
    // The solver counts characters, and the editor counts UTF-16 units.
    const before = Array.from(line.text)
      .slice(0, Number(column) - 1)
      .join("").length;
    const length = /^(\w+|.)/u.exec(line.text.slice(before))?.[0].length ?? 0;
    return {
      line: line.number,
      from: line.from + before,
      to: line.from + before + length,
      severity: kind === "warning" ? ("warning" as const) : ("error" as const),
      message: sentence(message),
    };
  }
}
