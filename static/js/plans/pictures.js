// A slide's picture that fails gives way to a sentence that names its link.
const PICTURE = ".handout img, #outline img";

/** @param {Element} image */
function reportFailure(image) {
  image.nextElementSibling?.removeAttribute("hidden");
  image.remove();
}

addEventListener("error", ({ target }) => target instanceof Element && target.matches(PICTURE) && reportFailure(target), true);
for (const image of document.images) if (image.matches(PICTURE) && image.complete && !image.naturalWidth) reportFailure(image);
