"""From bytes to a table: reading, cleaning, column roles and the dataset catalog."""
