/** The site's Files button and dialog, and dropping files on the page. site-storage.js answers in the worker. */

import { button, element } from "./helpers.js";

/** @import {Page} from "./page.js" */
/** @import {Reply, Request} from "./site-storage.js" */

const NOTICE_MILLISECONDS = 10_000;
const ABOUT =
  "They stay in this browser, and are the same files as on the desktop. You can also drop files on the page.";

/**
 * @param {Page} page
 * @param {Worker} worker
 */
export function addFiles(page, worker) {
  return new Files(page, worker);
}

class Files {
  #worker;
  /** Settled by the first picture. Before that the worker cannot answer. */
  #started;
  #list = element("ul");
  #status = element("p", { class: "files-status", role: "status" });
  #problem = element("p", { class: "files-problem", hidden: "" });
  #dialog = element("dialog", { class: "files", "aria-label": "Files", tabindex: "-1" });
  #bannerText = element("span", { role: "alert" });
  #banner = element("div", { class: "files-banner", hidden: "" }, this.#bannerText);
  #button = button({ class: "files-button", title: "Open, download and delete files" }, "Files");
  #bannerTimer = 0;
  #hasAskedToPersist = false;
  /** @type {Map<string, HTMLLIElement>} Rows outlast a new list, so that a button stays under the finger. */
  #rows = new Map();

  /**
   * @param {Page} page
   * @param {Worker} worker
   */
  constructor(page, worker) {
    this.#worker = worker;
    this.#started = new Promise((resolve) => {
      worker.addEventListener("message", ({ data }) => data instanceof ArrayBuffer && resolve(undefined));
    });
    const close = action("Close", () => this.#dialog.close());
    const actions = element(
      "div",
      { class: "files-actions" },
      ...this.#picker("Open files…", "open", "An archive, disk image, scenario, save or recording to play now"),
      ...this.#picker("Add files…", "add", "Bring back a downloaded ZIP or single files, and start nothing"),
      action("Download all", () => this.#ask({ action: "download all" })),
    );
    const heading = element("div", { class: "files-heading" }, element("h2", {}, "Files"), close);
    this.#dialog.append(heading, element("p", {}, ABOUT), this.#problem, actions, this.#status, this.#list);
    this.#dialog.addEventListener("close", () => page.focus());
    const dismiss = button({}, "OK");
    dismiss.addEventListener("click", () => this.#showBanner(""));
    this.#banner.append(dismiss);
    this.#button.addEventListener("click", () => this.#show());
    page.addTool(this.#button);
    document.body.append(this.#banner, this.#dialog);

    worker.addEventListener("message", ({ data }) => data.files && this.#receive(data.files));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#bringIn("open", [...(event.dataTransfer?.files ?? [])]);
    });
  }

  /** @param {Request} request */
  async #ask(request) {
    await this.#started;
    const buffers = request.added?.map(({ data }) => data) ?? [];
    this.#worker.postMessage({ files: request }, buffers);
  }

  #show() {
    this.#status.textContent = "";
    this.#showBanner("");
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#ask({ action: "list" });
  }

  /**
   * @param {string} label
   * @param {"open" | "add"} purpose
   * @param {string} hint
   */
  #picker(label, purpose, hint) {
    const input = element("input", { type: "file", multiple: "", hidden: "" });
    input.addEventListener("change", async () => {
      await this.#bringIn(purpose, [...(input.files ?? [])]);
      input.value = "";
    });
    return [action(label, () => input.click(), { title: hint }), input];
  }

  /**
   * @param {"open" | "add"} purpose
   * @param {File[]} files
   */
  async #bringIn(purpose, files) {
    const added = [];
    for (const file of files) {
      try {
        added.push({ name: file.name, time: file.lastModified, data: await file.arrayBuffer() });
      } catch {
        this.#say(`${file.name} cannot be read, so nothing was added. If it is a folder, choose the files in it.`);
        return;
      }
    }
    if (added.length) this.#ask({ action: purpose, added });
  }

  /** @param {Reply} reply */
  #receive({ list, problem, notice, open, download, changed, show }) {
    if (show) this.#show();
    if (list) this.#showList(list);
    if (open) this.#open(open);
    if (notice) this.#say(notice);
    if (download) save(download.name, download.data);
    if (problem !== undefined) this.#showProblem(problem);
    if (changed && this.#dialog.open) this.#ask({ action: "list" });
    // Firefox asks the user, so this waits until he has done something.
    if (changed && !this.#hasAskedToPersist && navigator.userActivation?.hasBeenActive !== false) {
      this.#hasAskedToPersist = true;
      navigator.storage?.persist?.().catch(() => {});
    }
  }

  /** @param {string} path */
  #open(path) {
    this.#dialog.close();
    this.#worker.postMessage({ machine: { open: `/home/retro/${path}` } });
  }

  /** @param {string} notice */
  #say(notice) {
    if (this.#dialog.open) {
      this.#status.textContent = notice;
    } else {
      this.#showBanner(notice);
      this.#bannerTimer = setTimeout(() => this.#showBanner(""), NOTICE_MILLISECONDS);
    }
  }

  /** @param {string} problem */
  #showProblem(problem) {
    this.#problem.textContent = problem;
    this.#problem.hidden = !problem;
    this.#button.classList.toggle("files-problem", Boolean(problem));
    this.#showBanner(this.#dialog.open ? "" : problem);
  }

  /** @param {string} text */
  #showBanner(text) {
    clearTimeout(this.#bannerTimer);
    this.#banner.hidden = !text;
    this.#bannerText.textContent = text;
  }

  /** @param {NonNullable<Reply["list"]>} files */
  #showList(files) {
    const paths = new Set(files.map(({ path }) => path));
    for (const [path, row] of this.#rows) {
      if (paths.has(path)) continue;
      // Without the focus, the dialog's keys would go to the game.
      if (row.contains(document.activeElement)) this.#dialog.focus();
      row.remove();
      this.#rows.delete(path);
    }
    for (const { path, size, time, isStored } of files.sort((a, b) => a.time - b.time)) {
      const row = this.#rows.get(path) ?? this.#addRow(path);
      const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const details = [sizeInWords(size), when, ...(isStored ? [] : ["lasts only until this tab closes"])];
      row.querySelector("small")?.replaceChildren(details.join(" · "));
    }
  }

  /** @param {string} path */
  #addRow(path) {
    const labelled = (/** @type {string} */ verb) => ({ "aria-label": `${verb} ${path}` });
    const remove = () => confirm(`Delete ${path}? That cannot be undone.`) && this.#ask({ action: "delete", path });
    const open = action("Open", () => this.#open(path), labelled("Open"));
    open.hidden = /\.(json|toml)$/i.test(path);
    const row = element(
      "li",
      {},
      element("div", { class: "files-name" }, path, element("small")),
      open,
      action("Download", () => this.#ask({ action: "download", path }), labelled("Download")),
      action("Delete", remove, labelled("Delete")),
    );
    this.#rows.set(path, row);
    this.#list.prepend(row);
    return row;
  }
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {Record<string, string>} attributes
 */
function action(label, act, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} data
 */
function save(name, data) {
  const address = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {number} bytes */
function sizeInWords(bytes) {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}
