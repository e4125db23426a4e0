from playwright.sync_api import expect


def test_a_dropped_folder_is_imported_with_its_subfolders_as_labels(page, tmp_path):
    for name, text in {"žito/a.txt": "Wheat rose", f"money/{'b' * 120}.txt": "Rates fell"}.items():
        (path := tmp_path / "dropped" / name).parent.mkdir(parents=True)
        path.write_text(text)
    box = page.locator(".dropzone").bounding_box()
    data = {"items": [], "files": [str(tmp_path / "dropped")], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        drag = {"type": kind, "x": box["x"] + 40, "y": box["y"] + 40, "data": data}
        session.send("Input.dispatchDragEvent", drag)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="All documents").click()
    page.get_by_label("Label").select_option("žito")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".entries .opening")).to_have_text(["Wheat rose"])
