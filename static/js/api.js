// Swagger UI leaves some controls without a name, and its code out of the keyboard's reach.
const NAMES = {
  ".close-modal": "Close",
  ".copy-to-clipboard button": "Copy",
  "textarea": "Request body",
  ".parameters :is(input, select)": "Value",
};
const root = document.getElementById("swagger-ui");

new MutationObserver(() => {
  for (const [selector, name] of Object.entries(NAMES)) {
    for (const control of root.querySelectorAll(selector)) {
      control.ariaLabel ??= control.closest("[data-param-name]")?.dataset.paramName ?? name;
    }
  }
  for (const code of root.querySelectorAll("pre")) code.tabIndex = 0;
}).observe(root, { childList: true, subtree: true });
