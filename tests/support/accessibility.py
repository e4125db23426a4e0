"""axe-core on the page as it stands. Playwright evaluates it, so the page's own policy holds."""

from axe_playwright_python.base import AXE_SCRIPT

_SERIOUS_FAULTS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  return violations.flatMap(({ id, help, nodes }) =>
    nodes
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .slice(0, 3)
      .map(({ html, failureSummary }) => `${id}: ${help}\\n${html}\\n${failureSummary}`));
}"""
# Only colours change with the scheme.
_OPTIONS = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


def serious_faults(page):
    """What is serious or critical in dark and in light. Leaves the page in light."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    faults = []
    for scheme, options in _OPTIONS.items():
        page.emulate_media(color_scheme=scheme)
        faults += [f"In {scheme}, {fault}" for fault in page.evaluate(_SERIOUS_FAULTS, options)]
    return faults


def assert_accessible(page):
    faults = serious_faults(page)
    assert not faults, "\n\n".join([f"axe-core finds faults at {page.url}", *faults])
