// Another encoding or sheet may have other columns, so choosing one shows the preview again.
document.addEventListener("change", ({ target }) => {
  if (["encoding", "sheet"].includes(target.name)) target.form.requestSubmit();
});
