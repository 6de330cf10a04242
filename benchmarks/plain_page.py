"""The baseline: a step as a plain Streamlit page draws it, with no ID3 behind it.

A 15-node tree, two layered charts, a table and three formulas.
"""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

st.set_page_config(layout="wide")
step = st.session_state["step"] = st.session_state.get("step", 0) + st.button("Next")
random = np.random.default_rng(step)

nodes = "".join(f'{n} [label="node {n}\\n{random.integers(99)} rows"];' for n in range(15))
edges = "".join(f"{(n - 1) // 2} -> {n};" for n in range(1, 15))
gains = pd.DataFrame({"attribute": list("abcd"), "gain": random.random(4).round(3)})
shares = np.linspace(0.01, 0.99, 41)
curve = pd.DataFrame(
    {"p": shares, "h": -shares * np.log2(shares) - (1 - shares) * np.log2(1 - shares)}
)

tree, bars, picture = st.columns([50, 18, 32])
tree.graphviz_chart(f"digraph {{node [shape=box]; {nodes}{edges}}}")
base = alt.Chart(gains).encode(x="gain", y="attribute")
bars.altair_chart(base.mark_bar() + base.mark_text(align="left").encode(text="gain"))
points = alt.Chart(curve.sample(3, random_state=step)).encode(x="p", y="h")
line = alt.Chart(curve).mark_line().encode(x="p", y="h")
picture.altair_chart(line + points.mark_circle() + points.mark_text(dy=-9).encode(text="p"))
st.table(pd.DataFrame(random.integers(9, size=(4, 3))))
for n in range(3):
    st.latex(rf"H_{n} = -\frac{{{step}}}{{14}}\log_2\frac{{{step}}}{{14}} = {random.random():.3f}")
