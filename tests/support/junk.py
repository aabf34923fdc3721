from hypothesis import strategies as st

# The letters of plain `st.text()`, which takes seconds to find them by encoding every one.
short_text = st.text(st.characters(exclude_categories=["Cs"]), max_size=5)
