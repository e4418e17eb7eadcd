// Colours for the rule language. Only the solver knows whether the rules are right.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** These are names too, anywhere but at the start of a line. */
const statement =
  /^(position|move|split|param|players|misere|(win|lose|draw)\s+by(\s+reaching)?|input|cases|method|require|start|output)\b/i;
const keyword =
  /^((for|in|if|let|and|or|not|xor|player)\b|(gain|step|times|scores)\b(?=\s+[\w(-])|wins(?=\s+if\b)|again\b|sorted(?=\s+\w))/i;

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    const beginsLine = stream.string.slice(0, stream.pos).trim() === "";
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?|^'(\\.|[^'\\])'/)) return "string";
    if (stream.match(/^\d[\d_]*(e\d+)?/i)) return "number";
    if (beginsLine && stream.match(statement)) return "definitionKeyword";
    if (stream.match(keyword)) return "keyword";
    if (stream.match(/^\w+(?=\()/)) return "variableName.function";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

const style = HighlightStyle.define([
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.number, class: "token-number" },
  { tag: tags.definitionKeyword, class: "token-statement" },
  { tag: tags.keyword, class: "token-keyword" },
  { tag: tags.function(tags.variableName), class: "token-function" },
]);

export const ruleLanguage = [language, syntaxHighlighting(style)];
