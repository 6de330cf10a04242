"""What the pages share: state, the dataset bar, the step controls and the tree view."""
