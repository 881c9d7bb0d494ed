// The one file that `plus4 studio FILE` lets this page read and write.

export interface Version {
  name: string;
  /** Changes with the contents. A save must quote the tag of what it replaces. */
  tag: string;
  bytes: Uint8Array;
  isWritable: boolean;
}

/** The file is no longer what the save was meant to replace. */
export class Conflict extends Error {}

export class ServedFile {
  constructor(private readonly key: string) {}

  async read(): Promise<Version> {
    const response = await this.request({}, {});
    const header = (name: string): string => response.headers.get(name) ?? "";
    const utf8 = Uint8Array.from(atob(header("plus4-name")), (byte) => byte.charCodeAt(0));
    const [name, isWritable] = [
      new TextDecoder().decode(utf8),
      header("plus4-writable") === "true",
    ];
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { name, isWritable, tag: header("etag"), bytes };
  }

  /** Gives the new tag. */
  async write(text: string, tag: string): Promise<string> {
    const response = await this.request({ method: "PUT", body: text }, { "if-match": tag });
    return response.headers.get("etag") ?? "";
  }

  private async request(init: RequestInit, extra: Record<string, string>): Promise<Response> {
    const headers = { authorization: `Bearer ${this.key}`, ...extra };
    const response = await fetch("file", { ...init, headers }).catch(() => {
      throw new Error("`plus4 studio` has stopped.");
    });
    if (response.ok) return response;
    throw new (response.status === 412 ? Conflict : Error)(await response.text());
  }
}
