/** Reads one of the report's compressed parts. Only those that are looked at are ever unpacked. */
export async function unpack<Value>(id: string): Promise<Value> {
  const text = document.getElementById(id)?.textContent;
  if (!text) throw new Error("This report is incomplete. Write it again with soundstage report.");
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json() as Promise<Value>;
}
