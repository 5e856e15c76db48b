/**
 * The element with this id, which the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type] only tells the type checker what to expect
 */
export function byId(id, _type) {
  return /** @type {T} */ (/** @type {unknown} */ (document.getElementById(id)));
}

/**
 * Listen on the document, so that elements which the server sends later are covered too.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[K]) => void} handler
 */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handler(/** @type {HTMLElement} */ (element), event);
  });
}

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The rows and columns that an arrow key moves by. With Alt or Command it is the browser's Back or Forward.
 * @param {KeyboardEvent} event
 */
export const arrowOf = (event) => (event.altKey || event.ctrlKey || event.metaKey ? undefined : ARROWS[event.key]);
