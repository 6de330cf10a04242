"""The floor: a button and a line of text."""

import streamlit as st

step = st.session_state["step"] = st.session_state.get("step", 0) + st.button("Next")
st.text(f"Step {step}")
