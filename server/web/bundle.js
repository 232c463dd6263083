// Writes the files that formic embeds. Usage: node bundle.js FOLDER
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

function write(name, content) {
  const path = join(process.argv[2], name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function bundle(entry) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    outdir: "out",
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    target: ["chrome111", "firefox121", "safari16.4"],
  });
  const output = (ending) => outputFiles.find((file) => file.path.endsWith(ending)).text;
  return { script: output(".js"), style: output(".css"), sources: Object.keys(metafile.inputs) };
}

function writePage() {
  const { script, style } = bundle("src/app.tsx");
  const files = { "index.html": readFileSync("src/index.html"), "app.js": script, "app.css": style };
  for (const [name, content] of Object.entries(files)) {
    write(name, content);
    write(`${name}.gz`, gzipSync(content, { level: 9 }));
  }
  write("icon.svg", readFileSync("src/icon.svg"));
}

// All but the match itself, which `formic log --html` puts in.
function writeReplayPage() {
  const { script, style, sources } = bundle("src/replay.tsx");
  const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const parts = {
    policy: `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; img-src data:; base-uri 'none'; form-action 'none'`,
    icon: `data:image/svg+xml;base64,${readFileSync("src/icon.svg", "base64")}`,
    style: `<style>${style}</style>`,
    script: `<script>${script}</script>`,
  };
  const template = readFileSync("src/replay.html", "utf8");
  write(
    "replay/page.html",
    template.replace(/@(policy|icon|style|script)@/g, (_, name) => parts[name]),
  );
  const games = sources.flatMap((path) => /^src\/games\/([^/]+)\.ts$/.exec(path)?.[1] ?? []);
  write("replay/renderers.txt", games.join("\n"));
}

writePage();
writeReplayPage();
