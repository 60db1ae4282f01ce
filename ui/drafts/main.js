// Streamlit calls this when a control is first drawn, and again whenever its data has changed.

const CONTROLS = { text: TextControl, files: FilesControl, outline: OutlineControl };
const mountedByParent = new WeakMap();

export default function (streamlit) {
  const { parentElement, data } = streamlit;
  let mounted = mountedByParent.get(parentElement);
  if (mounted?.key !== data.key || !mounted.root.isConnected) {
    mounted?.root.remove();
    const root = element("div", { className: "draft" });
    parentElement.append(root);
    mounted = { key: data.key, root, control: new CONTROLS[data.control](root, data) };
    mountedByParent.set(parentElement, mounted);
    refreshWhenSeen(mounted);
  }
  mounted.streamlit = streamlit;
  mounted.control.update(streamlit);
}

// A tab that comes to the front asks for what other tabs have stored meanwhile.
function refreshWhenSeen(mounted) {
  document.addEventListener("visibilitychange", function refresh() {
    if (!mounted.root.isConnected) {
      document.removeEventListener("visibilitychange", refresh);
    } else if (!document.hidden && mounted.root.dataset.draft === "stored") {
      mounted.streamlit.setTriggerValue("request", {});
    }
  });
}
