// The few ways in which the viewer touches the document. Text is only ever set as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The names and values of a form's checked inputs. @param {string} id */
export const choices = (id) => new FormData(/** @type {HTMLFormElement} */ (byId(id)));

/** Shows a dialog, and gives the value of the button that closed it. @param {string} id */
export function ask(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue);
  });
}

let noticeTimer = 0;

/** Shows a sentence or an error for a while. @param {unknown} news */
export function notify(news, seconds = 8) {
  const notice = byId("notice");
  notice.textContent = news instanceof Error ? news.message : String(news);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.toggleAttribute("hidden", true), 1000 * seconds);
}

/** @param {number} number */
export const figure = (number, decimals = 2) =>
  number.toLocaleString("en", { maximumFractionDigits: decimals });
