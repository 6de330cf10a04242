// A tree outside the stage. It follows the step controls at once, without waiting for the server.

const shared = (window.id3lab ??= {});

export default function ({ data, parentElement, setTriggerValue }) {
  const pick = (item) => {
    if (item.first === undefined) setTriggerValue("pick", item.id);
    else dispatchEvent(new CustomEvent("id3lab:go", { detail: item.first }));
  };
  const view = (parentElement.treeView ??= new TreeView(parentElement));
  const drawing = view.data?.id === data.id ? view.data.drawing : JSON.parse(data.content);
  const show = () => view.show({ ...data, drawing }, shared.shown?.story === data.story ? shared.shown.step : view.step);
  view.onPick = pick;
  view.root.style.setProperty("--height", data.height);
  removeEventListener("id3lab:step", view.onStep);
  addEventListener("id3lab:step", (view.onStep = show), { signal: view.listening.signal });
  show();
  return () => view.remove();
}
