import type { VNode } from "preact";

import type { Invitation } from "../../api/types";
import { Copyable } from "../../ui/copy";
import { download } from "../../ui/download";
import { Icon } from "../../ui/icon";
import { serverUrl, withQuery } from "../../url";

const linkFor = (token: string): string => `${serverUrl()}/${withQuery("#/account", { token })}`;

// A leading apostrophe keeps a spreadsheet from running a name as a formula.
const csvField = (text: string): string => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;

function csvOf(invitations: Invitation[]): Blob {
  const rows = invitations.map(({ name, email, token }) => [name, email ?? "", token ? linkFor(token) : ""]);
  const lines = [["name", "email", "link"], ...rows].map((row) => `${row.map(csvField).join(",")}\r\n`);
  return new Blob(["\uFEFF", ...lines], { type: "text/csv" });
}

export function Invitations({ invitations }: { invitations: Invitation[] }): VNode | null {
  if (invitations.length === 0) return null;
  return (
    <div class="notice good stack" role="status">
      <div class="head">
        <span>Send each person their link. The token in it is shown only now.</span>
        <button onClick={() => download("invitations.csv", csvOf(invitations))}>
          <Icon name="download" /> CSV
        </button>
      </div>
      {invitations.map(({ name, token }) => (
        <div key={name} class="invitation">
          <b>{name}</b>
          {token ? (
            <Copyable text={linkFor(token)} label={`Copy the link for ${name}`} />
          ) : (
            <span>was invited before, and keeps their token.</span>
          )}
        </div>
      ))}
    </div>
  );
}
