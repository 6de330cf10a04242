"""From an explanation to a picture: the Graphviz tree, Altair charts and HTML fragments."""
