import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChildren, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";

const nodes = (tokens: Token[] = []): ComponentChildren[] => (tokens as MarkedToken[]).map(node);

function table({ header, rows }: Tokens.Table): VNode {
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]) => (
    <tr>{cells.map((cell) => h(tag, null, nodes(cell.tokens)))}</tr>
  );
  return (
    <div class="scrolls">
      <table>
        <thead>{row("th", header)}</thead>
        <tbody>{rows.map((cells) => row("td", cells))}</tbody>
      </table>
    </div>
  );
}

// Elements are made from the tokens, never from HTML. Links into the rest of the manual become plain text.
function node(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return token.depth > 1 && h(`h${token.depth}`, null, nodes(token.tokens));
    case "paragraph":
      return <p>{nodes(token.tokens)}</p>;
    case "blockquote":
    case "strong":
    case "em":
      return h(token.type, null, nodes(token.tokens));
    case "list":
      return h(
        token.ordered ? "ol" : "ul",
        null,
        token.items.map((item) => <li>{nodes(item.tokens)}</li>),
      );
    case "table":
      return table(token);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return /^https?:/.test(token.href) ? <a href={token.href}>{nodes(token.tokens)}</a> : nodes(token.tokens);
    case "text":
      return token.tokens ? nodes(token.tokens) : token.text;
    default:
      return "text" in token && token.text;
  }
}

/** Leaves out the top heading, since the page has its own. */
export function Markdown({ text }: { text: string }): VNode {
  return useMemo(() => <div class="prose">{nodes(Lexer.lex(text))}</div>, [text]);
}
