"""JSON documents with one part replaced by something unexpected."""

from hypothesis import strategies as st

_ODD = st.sampled_from(["", "~", "#", "*", "on", "ON", "{{", "\0", "\ud800", 10**400, -1e308, 0, 1, -1])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | _ODD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


@st.composite
def mutations_of(draw, document):
    if not isinstance(document, dict | list | tuple) or not document or draw(st.integers(0, 9)) == 9:
        return draw(JSON)
    changed = dict(document) if isinstance(document, dict) else list(document)
    key = draw(st.sampled_from(list(changed) if isinstance(changed, dict) else range(len(changed))))
    changed[key] = draw(mutations_of(changed[key]))
    return changed
