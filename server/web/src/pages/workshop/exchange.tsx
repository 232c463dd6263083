import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useAction } from "../../api/hooks";
import { download } from "../../ui/download";
import { FileButton } from "../../ui/form";
import { Icon } from "../../ui/icon";
import { Card } from "../../ui/layout";
import { Problem } from "../../ui/states";
import type { Grid } from "../../viewer/grid";
import type { Work } from "./bench";
import { preview } from "./craft";

// Well above what the server takes, and well below what would stall the page.
const largestFile = 2 ** 20;

/** Maps as text: in through the server's parser, and out as a file. */
export function Exchange<Draft extends Grid>({ arena, craft, drafting }: Work<Draft>): VNode {
  const [text, setText] = useState("");
  const load = useAction(async (source?: Blob) => {
    const map = await source?.slice(0, largestFile).text();
    const order = source ? { map, options: craft.readingOptions } : { seed: Math.floor(Math.random() * 2 ** 32) };
    drafting.change(craft.read(await preview<never>(arena, order)));
  });

  return (
    <Card title="Paste or download" note={craft.formats}>
      <textarea
        aria-label={`A ${craft.noun} as text`}
        rows={3}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <button onClick={() => load.run(new Blob([text]))}>Load text</button>
        <FileButton label="Open a file" onChoose={([file]) => load.run(file)} />
        <button onClick={() => load.run()}>Generate</button>
        <button onClick={() => download(craft.fileName, new Blob([craft.write(drafting.draft)]))}>
          <Icon name="download" />
          Download
        </button>
      </div>
      <Problem error={load.error} />
    </Card>
  );
}
