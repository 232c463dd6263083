import { zipSync } from "fflate";

import type { Server } from "../../api/types";
import { decimal, megabytes } from "../../format";

/** What was dropped or chosen, by path. */
export type PickedFiles = Map<string, File>;

export interface Upload {
  filename: string;
  content: Blob;
}

export const fromChooser = (files: File[]): PickedFiles =>
  new Map(files.map((file) => [file.webkitRelativePath || file.name, file]));

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

async function filesIn(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isDirectory)
    return (await Promise.all((await childrenOf(entry as FileSystemDirectoryEntry)).map(filesIn))).flat();
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [[entry.fullPath.slice(1), file]];
}

/** Must be called while the drop event is being handled. */
export async function fromDrop(drop: DataTransfer): Promise<PickedFiles> {
  const entries = [...drop.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return fromChooser([...drop.files]);
  return new Map((await Promise.all(entries.map(filesIn))).flat());
}

// The server would drop these folders too, but they could make the upload too large to reach it.
function withoutToolFolders(files: PickedFiles): PickedFiles {
  const toolFolder = /^([^/]+\/.+\/)(pyvenv\.cfg|CACHEDIR\.TAG|CMakeCache\.txt|admin\.token)$/;
  const folders = [...files.keys()].flatMap((path) => toolFolder.exec(path)?.[1] ?? []);
  const isKept = (path: string) => !/(^|\/)\.git\//.test(path) && !folders.some((folder) => path.startsWith(folder));
  return new Map([...files].filter(([path]) => isKept(path)));
}

async function zipped(files: PickedFiles, { max_source_files, max_source_bytes }: Server): Promise<Blob> {
  const bytes = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  if (files.size > max_source_files || bytes > max_source_bytes) {
    throw new Error(
      `a bot may have ${decimal(max_source_files)} files and ${megabytes(max_source_bytes)}, and this has ${decimal(files.size)} and ${megabytes(bytes)}: leave out what its build does not need`,
    );
  }
  const contents = [...files].map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const);
  return new Blob([zipSync(Object.fromEntries(await Promise.all(contents)))]);
}

/** A lone file as it is, and anything more as a zip. */
export async function uploadOf(picked: PickedFiles, server: Server): Promise<Upload> {
  const files = withoutToolFolders(picked);
  const [first] = files;
  if (!first) throw new Error("there is no file in that: drop a source file, a zip, or a folder with your bot in it");
  const [top = "", ...below] = first[0].split("/");
  const isLone = files.size === 1 && below.length === 0;
  const isOneFolder = [...files.keys()].every((path) => path.startsWith(`${top}/`));
  const upload = isLone
    ? { filename: top, content: new Blob([await first[1].arrayBuffer()]) }
    : { filename: `${isOneFolder ? top : "bot"}.zip`, content: await zipped(files, server) };
  if (upload.content.size > server.max_upload_bytes)
    throw new Error(
      `an upload may be ${megabytes(server.max_upload_bytes)}, and this is ${megabytes(upload.content.size)}`,
    );
  return upload;
}
